//! Holds the terminal in raw mode on its alternate screen, and gives it back on every way out: a return, an error,
//! a panic, a signal or a suspension.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, MoveToColumn, Show};
use crossterm::event::{self, Event};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
#[cfg(unix)]
use signal_hook::consts as signals;

/// How long a signal, or the loss of the terminal, may go unnoticed.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Screen {
    keyboard: Keyboard,
    /// The signal that has arrived, or 0.
    signal: Arc<AtomicUsize>,
    /// Once set, signals have their usual effect again.
    #[cfg(unix)]
    released: Arc<std::sync::atomic::AtomicBool>,
}

impl Screen {
    pub fn take() -> io::Result<Self> {
        let screen = Self {
            keyboard: Keyboard::new()?,
            signal: Arc::default(),
            #[cfg(unix)]
            released: Arc::default(),
        };
        #[cfg(unix)]
        for &signal in &[signals::SIGHUP, signals::SIGINT, signals::SIGQUIT, signals::SIGTERM, signals::SIGTSTP] {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&screen.released))?;
            signal_hook::flag::register_usize(signal, Arc::clone(&screen.signal), signal as usize)?;
        }
        enter()?;
        Ok(screen)
    }

    /// Replaces what is shown, and puts the cursor at a column of the last line.
    pub fn draw(&self, lines: &[String], cursor: u16) -> io::Result<()> {
        let mut frame = Vec::new();
        queue!(frame, Hide)?;
        for (line, row) in lines.iter().zip(0..) {
            queue!(frame, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown), MoveToColumn(cursor), Show)?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// The next event, or `None` if the screen must be drawn again after a suspension.
    pub fn next_event(&mut self) -> io::Result<Option<Event>> {
        loop {
            if let signal @ 1.. = self.signal.swap(0, Ordering::Relaxed) {
                return obey(signal as i32).map(|()| None);
            }
            if !io::stdout().is_terminal() {
                return Err(io::Error::other("the terminal was closed"));
            }
            if let Some(event) = self.keyboard.wait(WATCH_INTERVAL)? {
                return Ok(Some(event));
            }
        }
    }

    /// What Ctrl-Z does outside raw mode: it stops the whole job, so also a script that is waiting for this process.
    pub fn suspend(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
            // A job that leads its session was not started by a shell, so nothing would resume it.
            if getsid(None)? == getpgrp() {
                return Ok(());
            }
            // The shell takes the terminal as soon as the script stops, so it is restored first.
            leave();
            // One signal must stop the script and this process together, or an `fg` between the two would be lost.
            // It is not SIGTSTP, which this process catches.
            kill_current_process_group(Signal::STOP)?;
            enter()?;
        }
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
        #[cfg(unix)]
        self.released.store(true, Ordering::Relaxed);
    }
}

/// Reads events on a thread of its own, because crossterm never returns from a terminal that has gone. It reads only
/// when asked, so it takes no key that is meant for the next program.
struct Keyboard {
    requests: Sender<()>,
    events: Receiver<io::Result<Event>>,
    is_reading: bool,
}

impl Keyboard {
    fn new() -> io::Result<Self> {
        let ((requests, asked), (found, events)) = (mpsc::channel(), mpsc::channel());
        std::thread::Builder::new().spawn(move || asked.iter().try_for_each(|()| found.send(event::read())))?;
        Ok(Self { requests, events, is_reading: false })
    }

    fn wait(&mut self, time: Duration) -> io::Result<Option<Event>> {
        if !std::mem::replace(&mut self.is_reading, true) {
            self.requests.send(()).map_err(io::Error::other)?;
        }
        let event = match self.events.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            event => event.map_err(io::Error::other)?,
        };
        self.is_reading = false;
        event.map(Some)
    }
}

/// Lets a signal have its usual effect, with the terminal restored. Only a suspension comes back.
fn obey(_signal: i32) -> io::Result<()> {
    leave();
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(_signal)?;
    enter()
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)
}

/// Restores the terminal, unless that is done already. It may be gone, and then there is nothing to restore.
fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
