//! The page as if it were flat and upright, on which text is measured in heights of the grid's capitals.

use kurbo::Rect;

use super::geometry::{Bounds, Point};
use super::outline::FoundGrid;

/// A grid's flat page, within a picture.
pub(super) struct FlatPage<'a> {
    pub grid: &'a FoundGrid,
    /// The picture's width and height, in its own pixels.
    pub size: Point,
    /// How many of those pixels make one of the copy that the grid was found in.
    pub shrink: f32,
}

impl FlatPage<'_> {
    fn pixel(&self, point: Point) -> Point {
        self.grid.to_picture(point) * self.shrink
    }

    /// An area of the page, moved and scaled so that the grid's middle is as in the picture.
    pub fn area(&self, bounds: Bounds) -> Rect {
        let middle = self.grid.flatten(self.grid.middle());
        let capital = Bounds { min: middle, max: middle + Point::new(0.0, 1.0) };
        let (centre, scale) = (self.pixel(middle), self.pixel_height(capital));
        let [min, max] = [bounds.min, bounds.max].map(|corner| centre + (corner - middle) * scale);
        Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into())
    }

    pub fn row_area(&self, row: usize) -> Rect {
        let columns = self.grid.size.columns as f32;
        let corners = [Point::new(-0.5, row as f32 - 0.5), Point::new(columns - 0.5, row as f32 + 0.5)];
        self.area(Bounds::around(corners.map(|corner| self.grid.flatten(corner))))
    }

    pub fn pixel_height(&self, bounds: Bounds) -> f32 {
        let x = bounds.centre().x;
        (self.pixel(Point::new(x, bounds.max.y)) - self.pixel(Point::new(x, bounds.min.y))).length()
    }

    /// How many pixels lie between the picture's edge and the nearer end of some text, and its top or bottom.
    pub fn clearance(&self, Bounds { min, max }: Bounds) -> Point {
        let to_edge = |x: f32, y: f32| {
            let pixel = self.pixel(Point::new(x, y));
            pixel.x.min(pixel.y).min(self.size.x - pixel.x).min(self.size.y - pixel.y)
        };
        let middle = (min + max) * 0.5;
        Point::new(
            to_edge(min.x, middle.y).min(to_edge(max.x, middle.y)),
            to_edge(middle.x, min.y).min(to_edge(middle.x, max.y)),
        )
    }
}
