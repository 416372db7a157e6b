//! `MovementProfile`.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use godot::register::property::SimpleVar;

/// A property that takes a typed Array as well as an untyped one.
#[derive(GodotConvert, Clone)]
#[godot(transparent)]
pub struct List(AnyArray);

impl List {
    /// Names are kept in an `Array[String]`, since only then does the inspector start a new item empty.
    fn new(items: AnyArray) -> Self {
        let names: Option<Array<GString>> = items.iter_shared().map(|item| item.try_to().ok()).collect();
        Self(names.map_or(items, Array::upcast_any_array))
    }
}

impl Var for List {
    type PubType = AnyArray;

    fn var_get(field: &Self) -> AnyArray {
        field.0.clone()
    }

    fn var_set(field: &mut Self, items: AnyArray) {
        *field = Self::new(items);
    }

    fn var_pub_get(field: &Self) -> AnyArray {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, items: AnyArray) {
        Self::var_set(field, items);
    }
}

/// A property that takes a typed Dictionary as well as an untyped one.
#[derive(GodotConvert, Clone)]
#[godot(transparent)]
pub struct Table(AnyDictionary);

impl SimpleVar for Table {}

/// How one kind of unit moves: what it pays, where it cannot go and how large it is.
///
/// Give it to `MoveTransaction.add_unit()` or `set_profile()`, which copy it.
///
/// ```gdscript
/// var cavalry := MovementProfile.new()
/// cavalry.blocked_terrains = ["swamp"]
/// cavalry.cost_overrides = {"forest": 3}
/// moves.add_unit(1, Vector2i(0, 0), 8, cavalry)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MovementProfile {
    /// The terrains that this unit cannot enter.
    #[var(hint = TYPE_STRING, hint_string = "4:", usage_flags = [DEFAULT])]
    #[init(val = List::new(VarArray::new().upcast_any_array()))]
    blocked_terrains: List,
    /// From a terrain's name to the action points that this unit pays for it. An override can open a wall, as water for a swimmer; a negative one blocks.
    #[var(hint = TYPE_STRING, hint_string = "4:;3:", usage_flags = [DEFAULT])]
    #[init(val = Table(VarDictionary::new().upcast_any_dictionary()))]
    cost_overrides: Table,
    /// Scales every step: under 1 for haste, over 1 for slow.
    #[export(range = (0.01, 4.0, 0.000001, or_greater))]
    #[init(val = 1.0)]
    cost_multiplier: f64,
    /// An int or a Vector2i: the cells covered from the unit's top-left cell. On a hex grid only an int, where n covers the cells within n - 1 steps.
    #[var(usage_flags = [STORAGE, NIL_IS_VARIANT])]
    #[init(val = 1.to_variant())]
    size: Variant,
    /// `size`, as the inspector edits it. On a hex grid both numbers must be equal, and n covers the cells within n - 1 steps.
    #[var(get = get_footprint, set = set_footprint, hint = RANGE, hint_string = "1,16,1,suffix:cells", usage_flags = [EDITOR])]
    footprint: PhantomVar<Vector2i>,
    /// Whether it may walk through units of its own team. Nobody may stop on another unit.
    #[export]
    #[init(val = true)]
    pass_allies: bool,
    /// Whether it may walk through units of other teams.
    #[export]
    pass_enemies: bool,
    /// Whether the cells beside it are a zone of control for its enemies.
    #[export]
    #[init(val = true)]
    exerts_zoc: bool,
    /// Whether enemy zones of control neither stop it nor cost it extra.
    #[export]
    ignores_zoc: bool,
}

#[godot_api]
impl MovementProfile {
    /// `size` as a Vector2i.
    ///
    /// Example: `print(profile.footprint.x)`
    #[func]
    fn get_footprint(&self) -> Vector2i {
        self.size.try_to().unwrap_or_else(|_| Vector2i::splat(self.size.try_to_relaxed().unwrap_or(1)))
    }

    /// Sets `size`, as an int if both sides are equal.
    ///
    /// Example: `profile.footprint = Vector2i(2, 1)`
    #[func]
    fn set_footprint(&mut self, footprint: Vector2i) {
        self.size =
            if footprint.x == footprint.y { footprint.x.to_variant() } else { footprint.to_variant() };
    }
}
