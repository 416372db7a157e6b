//! The meaning of a write, for the cases where the edits alone do not show the meaning.

use smallvec::SmallVec;

use crate::base::{Ap, Cell, Cost, UnitId};
use crate::units::Turn;

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moved.
    pub unit: UnitId,
    /// The anchors walked, from the start. Never empty.
    pub path: Vec<Cell>,
    /// What the path cost.
    pub cost: Cost,
    /// The action points charged.
    pub spent_ap: Ap,
    /// The action points left afterwards.
    pub remaining_ap: Ap,
    /// The part of an action point that was paid for and not used, if the move was cut short.
    pub prepaid: Cost,
    /// Whether the move ended short of the quoted target, or in an ambush.
    pub interrupted: bool,
    /// The hidden units that the mover ran into or brought into view, by ascending id.
    pub revealed: Vec<UnitId>,
    /// What cut the move short.
    pub discovery: Discovery,
}

/// What cut a move short, and so becomes known to the mover's side even out of sight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Discovery {
    /// The units that were in the way or were sighted, by ascending id.
    pub units: Vec<UnitId>,
    /// The cells of a step that turned out to differ from the quote, in order.
    pub cells: Vec<Cell>,
}

impl Move {
    /// The anchor where the move started.
    pub fn from(&self) -> Cell {
        self.path[0]
    }

    /// Whether the unit left its starting cell, even if the unit then came back.
    pub(crate) fn takes_a_step(&self) -> bool {
        self.path.iter().any(|&cell| cell != self.from())
    }

    /// The anchor where the move ended.
    pub fn to(&self) -> Cell {
        self.path[self.path.len() - 1]
    }
}

/// How a unit got from its old cell to its new cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// By a move, or along a reserved route.
    Walk,
    /// By a push or a pull.
    Push,
    /// By being put there.
    Place,
}

/// The anchors that a unit passed without making a move, from the start.
#[derive(Clone, Debug)]
pub(crate) struct Travel {
    pub unit: UnitId,
    pub path: SmallVec<[Cell; 2]>,
}

impl Travel {
    pub fn new(unit: UnitId, path: &[Cell]) -> Self {
        Self {
            unit,
            path: path.into(),
        }
    }
}

/// The cause of a write. For example, setting a unit's action points to their current value edits
/// nothing, but still ends the chance to undo a move.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Moves that were made at the same time, by ascending id.
    Moves(Vec<Move>),
    /// Units changed their places at the same time, and not by moves.
    Shift(How, Vec<Travel>),
    /// The action points of these units were spent, set or refreshed.
    Ap(Vec<UnitId>),
    /// The first turn ended and the second began. A unit that goes twice can make them equal.
    Turn(Turn, Turn),
    /// A unit was turned to face another way.
    Face(UnitId),
    Add,
    Remove,
    /// Some cells were revealed to a team. The cells are sorted.
    Reveal(i64, Vec<Cell>),
    /// Some cells were read from the painted tiles, which everybody can see.
    Repaint(Vec<Cell>),
    /// The game wrote its own data.
    Data,
    /// Any other edit.
    Edit,
}

impl Action {
    pub fn moves(&self) -> &[Move] {
        match self {
            Self::Moves(moves) => moves,
            _ => &[],
        }
    }

    /// Each unit that took a step, with its anchor at every tick.
    pub fn paths(&self) -> Vec<(UnitId, &[Cell])> {
        let mut paths: Vec<(UnitId, &[Cell])> = match self {
            Self::Moves(moves) => moves.iter().map(|made| (made.unit, &*made.path)).collect(),
            Self::Shift(_, travels) => travels.iter().map(|one| (one.unit, &*one.path)).collect(),
            _ => Vec::new(),
        };
        paths.retain(|(_, path)| path.iter().any(|&cell| cell != path[0]));
        paths
    }

    /// How the units of [`Self::paths`] travelled.
    pub fn how(&self) -> How {
        match *self {
            Self::Shift(how, _) => how,
            _ => How::Walk,
        }
    }
}
