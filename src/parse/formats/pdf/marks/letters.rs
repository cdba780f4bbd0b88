//! Marks that are in the letters themselves: their weight, their colour or their case.

use foldhash::HashMap;

use super::super::drawing::Colour;
use super::super::measure::median;
use super::{GREY_CHROMA, Marks, Site, Sites};

/// A bold letter's strokes are at least so many times as thick as those of the same letter in regular type.
const BOLDER: f64 = 1.12;

pub(super) fn marked(sites: &Sites, background: Colour) -> Option<Marks> {
    bold(sites).or_else(|| coloured(sites, background)).or_else(|| capitals(sites))
}

fn bold(sites: &Sites) -> Option<Marks> {
    let mut ranges: HashMap<&str, (f64, f64)> = HashMap::default();
    for Site { cell, .. } in &sites.all {
        let (lightest, heaviest) = ranges.entry(&cell.text).or_insert((cell.look.weight, cell.look.weight));
        (*lightest, *heaviest) = (lightest.min(cell.look.weight), heaviest.max(cell.look.weight));
    }
    // Letters differ in weight within a font, so each is compared with its like where it comes in both weights.
    ranges.retain(|_, (lightest, heaviest)| *heaviest > BOLDER * *lightest);
    let middle = |&(lightest, heaviest): &(f64, f64)| (lightest * heaviest).sqrt();
    let usual_middle = median(ranges.values().map(middle))?;
    let marks =
        sites.those(|_, site| site.cell.look.weight > ranges.get(&*site.cell.text).map_or(usual_middle, middle));
    Some(marks).filter(|marks| sites.is_key(marks))
}

/// Filler is grey where answers are coloured, and faint where they are black.
fn coloured(sites: &Sites, background: Colour) -> Option<Marks> {
    let colours: Vec<Colour> = sites.all.iter().map(|site| site.cell.look.colour).collect::<Option<_>>()?;
    sites.in_odd_colours(&colours, |colour| (colour.chroma() > GREY_CHROMA, colour.distance(background)))
}

fn capitals(sites: &Sites) -> Option<Marks> {
    Some(sites.those(|_, site| site.cell.text.starts_with(char::is_uppercase))).filter(|marks| sites.is_key(marks))
}
