//! Finds the lanes of a table, which are its rows or its columns, from where its letters lie. Lengths are in cells.

/// How far from the middle of its lane a letter may lie.
pub(super) const PLAY: f64 = 0.3;
/// Two lanes this far apart have a blank one between them. One row may be taller than the others, but not so much.
pub(super) const BLANK_LANE: f64 = 1.8;
/// Letters that are spread wider than this make no lane.
const WIDEST_SPREAD: f64 = 0.36;
/// Lanes that are closer than this are rows of text that drift apart.
const CLOSEST_LANES: f64 = 0.55;

pub(super) struct Lanes {
    /// In order, those of blank lanes too.
    middles: Vec<f64>,
    pitch: f64,
    /// How far apart the letters of each lane lie, added up.
    pub spread: f64,
}

impl Lanes {
    /// `None` if the places do not fall into lanes.
    pub fn of(places: impl Iterator<Item = f64>, pitch: f64) -> Option<Self> {
        let mut places: Vec<f64> = places.collect();
        places.sort_unstable_by(f64::total_cmp);
        let mut lanes = Self { middles: Vec::new(), pitch, spread: 0.0 };
        for lane in places.chunk_by(|a, b| b - a < PLAY * pitch) {
            let (first, last) = (lane[0], lane[lane.len() - 1]);
            if last - first > WIDEST_SPREAD * pitch {
                return None;
            }
            lanes.spread += last - first;
            lanes.push(first.midpoint(last))?;
        }
        Some(lanes)
    }

    /// Adds a lane, and the blank ones before it.
    fn push(&mut self, middle: f64) -> Option<()> {
        if let Some(&last) = self.middles.last() {
            let distance = (middle - last) / self.pitch;
            if distance < CLOSEST_LANES {
                return None;
            }
            let blanks = (distance - BLANK_LANE + 1.0) as usize;
            self.middles.extend((1..=blanks).map(|blank| last + (middle - last) * blank as f64 / (blanks + 1) as f64));
        }
        self.middles.push(middle);
        Some(())
    }

    pub fn count(&self) -> usize {
        self.middles.len()
    }

    pub fn index_of(&self, place: f64) -> Option<usize> {
        let first = self.middles.partition_point(|&middle| middle < place - PLAY * self.pitch);
        self.middles.get(first).is_some_and(|&middle| middle <= place + PLAY * self.pitch).then_some(first)
    }
}
