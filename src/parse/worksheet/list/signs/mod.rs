//! The signs by which a fragment gets its role, with a file for each role. The role with the most weight wins.

mod entry;
mod furniture;
mod heading;
mod number;
mod other;
mod prose;
mod remark;

pub(super) use self::furniture::is_row_of_form;
use super::Role;
use super::context::InContext;
use crate::parse::worksheet::sign::Sign;

pub(super) type Signs = &'static [Sign<fn(&InContext) -> bool>];

/// Of roles with equal weight, the last wins.
pub(super) const ROLES: [(Role, Signs); 7] = [
    (Role::Entry, entry::SIGNS),
    (Role::Other, other::SIGNS),
    (Role::Prose, prose::SIGNS),
    (Role::Furniture, furniture::SIGNS),
    (Role::Heading, heading::SIGNS),
    (Role::Number, number::SIGNS),
    (Role::Remark, remark::SIGNS),
];
