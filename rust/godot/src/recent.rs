//! Reaching an object's contents without borrowing the object.
//!
//! With threads on, each of gdext's borrows makes a system call, which costs more than a small
//! query does. So each thread caches the contents of the last few objects called. Godot never
//! reuses an instance id, and the cache holds only weak references.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;

const SLOTS: usize = 16;

type Slot = Option<(InstanceId, Weak<dyn Any + Send + Sync>)>;

thread_local! {
    static RECENT: RefCell<[Slot; SLOTS]> = const { RefCell::new([const { None }; SLOTS]) };
}

fn slot(id: InstanceId) -> usize {
    id.to_i64() as usize % SLOTS
}

/// The `Arc` that `part` finds in an object. `part` must find the same `Arc` for the object's whole
/// life.
pub fn contents<C, T>(object: &Gd<C>, part: impl FnOnce(&C) -> &Arc<T>) -> Arc<T>
where
    C: GodotClass + Bounds<Declarer = DeclUser>,
    T: Any + Send + Sync,
{
    let id = object.instance_id_unchecked();
    let remembered = RECENT.with_borrow(|recent| match &recent[slot(id)] {
        Some((owner, contents)) if *owner == id => contents.upgrade()?.downcast().ok(),
        _ => None,
    });
    remembered.unwrap_or_else(|| {
        let contents = part(&object.bind()).clone();
        remember(id, &contents);
        contents
    })
}

/// Notes the contents of an object that this thread is likely to call next.
pub fn remember<T: Any + Send + Sync>(id: InstanceId, contents: &Arc<T>) {
    let contents = Arc::downgrade(contents);
    RECENT.with_borrow_mut(|recent| recent[slot(id)] = Some((id, contents)));
}
