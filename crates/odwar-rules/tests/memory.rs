//! Move tables are never freed, so their number must not grow with the number of rule strings.

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use odwar_rules::board::splitmix64;
use odwar_rules::{Position, Rules, Variant};

struct CountingAllocator;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

// SAFETY: Both methods only count, and pass their arguments on to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_IN_USE.fetch_add(layout.size(), Relaxed);
        // SAFETY: The caller's promises are the ones that this call needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: As above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn generate_rules(seed: u64) -> Rules {
    Variant::Jetan.options().iter().zip(seed * 100..).fold(
        Rules::default(),
        |rules, (option, seed)| {
            let value = &option.values[splitmix64(seed) as usize % option.values.len()];
            rules.with(option.name, value.name).unwrap()
        },
    )
}

#[test]
fn move_table_memory_is_bounded_over_rulesets() {
    let all: Vec<Rules> = (0..10_000).map(generate_rules).collect();
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 10_000);
    let measure_retained_bytes = |rules: &[Rules]| {
        let before = BYTES_IN_USE.load(Relaxed);
        assert!(rules.iter().all(|&rules| Position::start(rules).perft(1) > 0));
        BYTES_IN_USE.load(Relaxed).saturating_sub(before)
    };
    let (first, rest) =
        (measure_retained_bytes(&all[..1000]), measure_retained_bytes(&all[1000..]));
    assert!((100_000..3_000_000).contains(&first), "{first} bytes");
    // The test harness may allocate a little meanwhile, but less than the smallest table.
    assert!(rest < 2048, "{rest} bytes");
}
