use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::Result;
use crate::cursor::Cursor;

const MOST_THREADS: usize = 8;
/// Fewer items than this do not pay for a thread.
const ITEMS_A_THREAD: usize = 4;

static THREADS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS));

/// Maps `items` in order, on threads that end with it. The first error ends it.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    cursor: &mut Cursor,
    items: &[T],
    work: impl Fn(&mut Cursor, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let share = |cursor: &mut Cursor| -> Result<Vec<(usize, R)>> {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return Ok(done) };
            done.push((
                index,
                work(cursor, item).inspect_err(|_| next.store(items.len(), Relaxed))?,
            ));
        }
    };
    let threads = match items.len() / ITEMS_A_THREAD {
        0 | 1 => 1,
        wanted => wanted.min(*THREADS),
    };
    let mut done = thread::scope(|scope| {
        let help = |_| {
            let (mut cursor, share) = (cursor.clone(), &share);
            thread::Builder::new().spawn_scoped(scope, move || share(&mut cursor)).ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(help).collect();
        let mut done = share(cursor)?;
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Result::Ok(done)
    })?;
    done.sort_unstable_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
