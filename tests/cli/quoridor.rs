//! Quoridor's results.

use crate::common::known_values_hold;

#[test]
fn known_values() {
    known_values_hold("quoridor");
}
