//! Holds the terminal in raw mode on its alternate screen, and gives it back on every way out: a return, an error,
//! a panic, a signal or a suspension.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
#[cfg(unix)]
use signal_hook::consts as signals;

/// How long a signal may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(100);

pub(super) struct Screen {
    /// The signal that has arrived, or 0.
    signal: Arc<AtomicUsize>,
    /// Once set, signals have their usual effect again.
    #[cfg(unix)]
    released: Arc<std::sync::atomic::AtomicBool>,
}

impl Screen {
    pub fn take() -> io::Result<Self> {
        let screen = Self {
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

    /// Replaces what is shown. The cursor ends after the last line.
    pub fn draw(&self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        queue!(frame, Hide)?;
        for (line, row) in lines.iter().zip(0..) {
            queue!(frame, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown), Show)?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// The next event, or `None` if the screen must be drawn again after a suspension.
    pub fn next_event(&self) -> io::Result<Option<Event>> {
        loop {
            match self.signal.swap(0, Ordering::Relaxed) {
                0 if event::poll(PATIENCE)? => return event::read().map(Some),
                0 => {}
                signal => return self.obey(signal as i32).map(|()| None),
            }
        }
    }

    /// What Ctrl-Z does outside raw mode.
    pub fn suspend(&self) -> io::Result<()> {
        #[cfg(unix)]
        self.obey(signals::SIGTSTP)?;
        Ok(())
    }

    /// Lets a signal have its usual effect, with the terminal restored. Only a suspension comes back.
    fn obey(&self, _signal: i32) -> io::Result<()> {
        leave();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(_signal)?;
        enter()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
        #[cfg(unix)]
        self.released.store(true, Ordering::Relaxed);
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)
}

/// The terminal may be gone, and then there is nothing to restore.
fn leave() {
    let _ = execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}
