//! Scratch memory that is kept from one search to the next.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::caches::lock;

/// The most pieces of working memory that a map keeps. Each searching thread needs a piece.
const MAX_POOLED: usize = 16;

/// Working memory that searches borrow. The memory holds nothing about the map, so clones of the
/// map share the pool.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pool(Arc<Mutex<Vec<Box<dyn Any + Send>>>>);

impl Pool {
    pub fn lend<T: Any + Send + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let pooled = lock(&self.0).pop();
        let mut memory: Box<T> = pooled
            .and_then(|memory| memory.downcast().ok())
            .unwrap_or_default();
        let result = work(&mut memory);
        let mut pool = lock(&self.0);
        if pool.len() < MAX_POOLED {
            pool.push(memory);
        }
        result
    }
}
