//! One value from GDScript, read as each of the types that the core takes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::cells::CellVector;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use tactical_move_core::{
    Cell, CellForm, Decimal, EntryCost, Height, Radius, Rect, Refusal, Result, Size, TerrainName,
    limits,
};

use crate::raw;

/// A limit of this size or more means no limit, just as a cost of this size is a wall.
const UNBOUNDED: f64 = 1e6;
/// The number that means no limit. Unlike INF, -1 survives JSON.
pub const NO_LIMIT: f64 = -1.0;

pub fn cell(vector: impl CellVector) -> Cell {
    vector.to_cell()
}

/// Reads a rectangle, and refuses an empty rectangle.
pub fn rect(rect: Rect2i, name: impl fmt::Display) -> Result<Rect> {
    Rect::new(cell(rect.position), rect.size.x, rect.size.y).ok_or_else(|| {
        Refusal::invalid(format!(
            "{name} must have a positive size, not {}",
            rect.size
        ))
    })
}

/// Where a value was found. The name is formatted only when something is wrong.
#[derive(Clone, Copy)]
pub enum Name<'a> {
    Argument(&'a str),
    Key(&'a Name<'a>, &'a str),
    Index(&'a Name<'a>, usize),
    Entry(&'a Name<'a>, &'a Variant),
    KeyOf(&'a Name<'a>),
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(name) => write!(f, "{name}"),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
            Self::Entry(parent, key) => write!(f, "{parent}[{}]", show(key)),
            Self::KeyOf(parent) => write!(f, "a key of {parent}"),
        }
    }
}

/// A value for a message. Collections are only named, since they may contain themselves.
pub fn show(value: &Variant) -> String {
    match value.get_type() {
        VariantType::NIL => "null".into(),
        VariantType::STRING | VariantType::STRING_NAME => format!("\"{:.40}\"", value.to_string()),
        VariantType::BOOL
        | VariantType::INT
        | VariantType::FLOAT
        | VariantType::VECTOR2
        | VariantType::VECTOR3
        | VariantType::VECTOR3I
        | VariantType::VECTOR2I => value.to_string(),
        VariantType::OBJECT => match value.try_to::<Gd<Object>>() {
            Ok(object) => format!("an object of class {}", object.get_class()),
            Err(_) => "a freed object".into(),
        },
        other => format!(
            "a value of type {}",
            godot::global::type_string(other.ord.into())
        ),
    }
}

fn whole(value: f64) -> Option<i64> {
    (value.fract() == 0.0 && value.abs() < i64::MAX as f64).then_some(value as i64)
}

/// A value, with its name for messages.
#[derive(Clone, Copy)]
pub struct Arg<'a> {
    pub value: &'a Variant,
    pub name: Name<'a>,
}

impl<'a> Arg<'a> {
    pub fn new(value: &'a Variant, name: &'a str) -> Self {
        Self {
            value,
            name: Name::Argument(name),
        }
    }

    /// A value that this Dictionary has under a known key.
    pub fn member<'m>(&'m self, key: &'m str, value: &'m Variant) -> Arg<'m> {
        Arg {
            value,
            name: Name::Key(&self.name, key),
        }
    }

    pub fn expected(&self, what: &str) -> Refusal {
        Refusal::invalid(format!(
            "{} must be {what}, not {}",
            self.name,
            show(self.value)
        ))
    }

    /// The value, if its type is exactly `kind`. Checking the type first avoids building a
    /// conversion error.
    fn exactly<T: FromGodot>(&self, kind: VariantType) -> Option<T> {
        (self.value.get_type() == kind)
            .then(|| self.value.try_to().ok())
            .flatten()
    }

    pub fn object<T: GodotClass>(&self) -> Option<Gd<T>> {
        self.exactly(VariantType::OBJECT)
    }

    pub fn bool(self) -> Result<bool> {
        self.exactly(VariantType::BOOL)
            .ok_or_else(|| self.expected("true or false"))
    }

    pub fn int(self) -> Result<i64> {
        let value = self
            .exactly(VariantType::INT)
            .or_else(|| whole(self.exactly(VariantType::FLOAT)?));
        value.ok_or_else(|| self.expected("a whole number"))
    }

    /// A team, or none for null.
    pub fn team(self) -> Result<Option<i64>> {
        let team = (!self.value.is_nil()).then(|| self.int()).transpose();
        team.map_err(|_| self.expected("a whole number or null"))
    }

    /// A unit's own radius of vision, or none for -1.
    pub fn own_radius(self) -> Result<Option<Radius>> {
        let radius = Some(self.int()?).filter(|&radius| radius != -1);
        radius
            .map(|radius| Radius::new(radius, &self.name.to_string()))
            .transpose()
    }

    pub fn count(self) -> Result<u64> {
        u64::try_from(self.int()?).map_err(|_| self.expected("0 or more"))
    }

    pub fn number(self) -> Result<f64> {
        let value = self
            .exactly(VariantType::FLOAT)
            .or_else(|| self.exactly(VariantType::INT).map(|int: i64| int as f64));
        value
            .filter(|value| !value.is_nan())
            .ok_or_else(|| self.expected("a number"))
    }

    pub fn decimal(self) -> Result<Decimal> {
        Decimal::new(self.number()?, &self.name.to_string())
    }

    /// An upper limit. Null, [`NO_LIMIT`] and a huge number all mean no limit.
    pub fn limit(self) -> Result<Option<Decimal>> {
        let is_none = |most| most == NO_LIMIT || most >= UNBOUNDED;
        if self.value.is_nil() || self.number().is_ok_and(is_none) {
            return Ok(None);
        }
        self.decimal().map(Some)
    }

    pub fn height(self) -> Result<Height> {
        let number = self.number()?;
        // The value's name is spelled out only for a refusal.
        Height::new(number, "").or_else(|_| Height::new(number, &self.name.to_string()))
    }

    pub fn entry_cost(self) -> Result<EntryCost> {
        EntryCost::new(self.number()?, "a cost")
    }

    pub fn text(self) -> Result<String> {
        let is_text = matches!(
            self.value.get_type(),
            VariantType::STRING | VariantType::STRING_NAME
        );
        is_text
            .then(|| self.value.to_string())
            .ok_or_else(|| self.expected("a String"))
    }

    /// A terrain name, or an enum's int written in decimal.
    pub fn terrain(self) -> Result<TerrainName> {
        let name = self
            .text()
            .or_else(|_| self.int().map(|int| int.to_string()));
        TerrainName::new(&name.map_err(|_| self.expected("a String, a StringName or an int"))?)
    }

    pub fn terrains(self) -> Result<BTreeSet<TerrainName>> {
        Ok(self.list(|item| item.terrain())?.into_iter().collect())
    }

    /// A Dictionary from terrains to what `read` makes of each value.
    pub fn by_terrain<T>(
        self,
        read: impl Fn(Arg) -> Result<T>,
    ) -> Result<BTreeMap<TerrainName, T>> {
        let mut values = BTreeMap::new();
        self.entries(|terrain, value| {
            values.insert(terrain.terrain()?, read(value)?);
            Ok(())
        })?;
        Ok(values)
    }

    pub fn terrain_costs(self) -> Result<BTreeMap<TerrainName, EntryCost>> {
        self.by_terrain(|cost| cost.entry_cost())
    }

    /// The index of this text in `names`.
    pub fn position_among(self, names: &[&str]) -> Result<usize> {
        let text = self.text().unwrap_or_default();
        let position = names.iter().position(|name| *name == text);
        position.ok_or_else(|| self.expected(&format!("one of {names:?}")))
    }

    pub fn pair(self) -> Result<Cell> {
        let from_floats = || {
            let vector: Vector2 = self.exactly(VariantType::VECTOR2)?;
            let [x, y] = [vector.x, vector.y].map(|value| i32::try_from(whole(value.into())?).ok());
            Some(Cell::new(x?, y?))
        };
        self.exactly(VariantType::VECTOR2I)
            .map(Vector2i::to_cell)
            .or_else(from_floats)
            .ok_or_else(|| self.expected("a Vector2i"))
    }

    /// A Vector3i, or a Vector3 of whole numbers.
    fn cell_with_level(self) -> Result<Cell> {
        let from_floats = || {
            let vector: Vector3 = self.exactly(VariantType::VECTOR3)?;
            let [x, y, z] = vector
                .to_array()
                .map(|value| i32::try_from(whole(value.into())?).ok());
            Some(Vector3i::new(x?, y?, z?))
        };
        let vector = self.exactly(VariantType::VECTOR3I).or_else(from_floats);
        vector.map(cell).ok_or_else(|| self.expected("a Vector3i"))
    }

    /// A cell in the form that the present call uses.
    pub fn cell(self) -> Result<Cell> {
        match CellForm::current() {
            CellForm::Flat => self.pair(),
            CellForm::WithLevel => self.cell_with_level(),
        }
    }

    /// A cell in either form, and which form was given.
    pub fn any_cell(self) -> Result<(Cell, CellForm)> {
        match self.value.get_type() {
            VariantType::VECTOR3 | VariantType::VECTOR3I => {
                Ok((self.cell_with_level()?, CellForm::WithLevel))
            }
            _ => Ok((self.pair()?, CellForm::Flat)),
        }
    }

    /// A list of cells in either form.
    pub fn any_cells(self) -> Result<Vec<Cell>> {
        let array = self.array()?;
        let quickly =
            raw::cells_of::<Vector2i>(&array).or_else(|| raw::cells_of::<Vector3i>(&array));
        quickly.map_or_else(|| self.list(|item| Ok(item.any_cell()?.0)), Ok)
    }

    /// A footprint: one number, or a width and a height.
    pub fn size(self) -> Result<Size> {
        match (self.int(), self.pair()) {
            (Ok(side), _) => Size::uniform(side),
            (_, Ok(sides)) => Size::rect(sides.x.into(), sides.y.into()),
            _ => Err(self.expected("an int or a Vector2i")),
        }
    }

    pub fn cells(self) -> Result<Vec<Cell>> {
        let quickly = match CellForm::current() {
            CellForm::Flat => raw::cells_of::<Vector2i>(&self.array()?),
            CellForm::WithLevel => raw::cells_of::<Vector3i>(&self.array()?),
        };
        quickly.map_or_else(|| self.list(|item| item.cell()), Ok)
    }

    /// Reads a list of cells in a batch. All the lists of a batch share a limit, since they may all
    /// refer to the same Array.
    pub fn cells_within(self, total: &mut u64) -> Result<Vec<Cell>> {
        let cells = self.cells()?;
        *total += cells.len() as u64;
        limits::LIST_LENGTH.check(*total).map(|()| cells)
    }

    pub fn ints(self) -> Result<Vec<i64>> {
        if let Some(packed) = self.exactly::<PackedInt32Array>(VariantType::PACKED_INT32_ARRAY) {
            limits::LIST_LENGTH.check(packed.len() as u64)?;
            return Ok(packed.as_slice().iter().map(|&int| int.into()).collect());
        }
        if let Some(packed) = self.exactly::<PackedInt64Array>(VariantType::PACKED_INT64_ARRAY) {
            limits::LIST_LENGTH.check(packed.len() as u64)?;
            return Ok(packed.to_vec());
        }
        self.list(|item| item.int())
    }

    /// Reads each item of a typed, untyped or packed array.
    pub fn list<T>(self, mut read: impl FnMut(Arg) -> Result<T>) -> Result<Vec<T>> {
        let array = self.array()?;
        let items = array.iter_shared().enumerate();
        items
            .map(|(index, value)| {
                read(Arg {
                    value: &value,
                    name: Name::Index(&self.name, index),
                })
            })
            .collect()
    }

    /// Whether the value is an Array or a packed array.
    pub fn is_list(self) -> bool {
        let lists = VariantType::ARRAY.ord..=VariantType::PACKED_VECTOR4_ARRAY.ord;
        lists.contains(&self.value.get_type().ord)
    }

    fn array(self) -> Result<AnyArray> {
        if !self.is_list() {
            return Err(self.expected("an Array"));
        }
        if self.value.get_type() != VariantType::ARRAY {
            // Unpacking makes a Variant of every item, so the length is checked first.
            limits::LIST_LENGTH
                .check(self.value.call("size", &[]).try_to::<i64>().unwrap_or(0) as u64)?;
        }
        let array: AnyArray = self
            .value
            .try_to_relaxed()
            .map_err(|_| self.expected("an Array"))?;
        limits::LIST_LENGTH.check(array.len() as u64)?;
        Ok(array)
    }

    pub fn dictionary(self) -> Result<AnyDictionary> {
        self.exactly(VariantType::DICTIONARY)
            .ok_or_else(|| self.expected("a Dictionary"))
    }

    /// Reads each key and value of a Dictionary.
    pub fn entries(self, mut read: impl FnMut(Arg, Arg) -> Result<()>) -> Result<()> {
        let dictionary = self.dictionary()?;
        let keys = dictionary.keys_array();
        let values = dictionary.values_array();
        keys.iter_shared()
            .zip(values.iter_shared())
            .try_for_each(|(key, value)| {
                read(
                    Arg {
                        value: &key,
                        name: Name::KeyOf(&self.name),
                    },
                    Arg {
                        value: &value,
                        name: Name::Entry(&self.name, &key),
                    },
                )
            })
    }
}
