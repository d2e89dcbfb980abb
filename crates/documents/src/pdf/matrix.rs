/// A PDF's `[a b c d e f]`.
#[derive(Clone, Copy)]
pub struct Matrix(pub [f64; 6]);

impl Default for Matrix {
    fn default() -> Self {
        Self::shift(0.0, 0.0)
    }
}

impl Matrix {
    pub fn shift(x: f64, y: f64) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// This one first, and then `outer`.
    pub fn within(self, outer: Self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        let ((a, b), (c, d), (e, f)) = (outer.vector(a, b), outer.vector(c, d), outer.point(e, f));
        Self([a, b, c, d, e, f])
    }

    pub fn vector(self, x: f64, y: f64) -> (f64, f64) {
        let [a, b, c, d, ..] = self.0;
        (a * x + c * y, b * x + d * y)
    }

    pub fn point(self, x: f64, y: f64) -> (f64, f64) {
        let (x, y) = self.vector(x, y);
        (x + self.0[4], y + self.0[5])
    }

    /// Of the unit square.
    pub fn area(self) -> f64 {
        let [a, b, c, d, ..] = self.0;
        (a * d - b * c).abs()
    }
}
