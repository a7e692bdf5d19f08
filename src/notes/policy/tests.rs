use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use proptest::test_runner::RngSeed;

use super::{Mode, Plan, Policy, Resident, Strategy, fit};
use crate::notes::chunk;
use crate::notes::note::{Note, Revision, Tier};
use crate::notes::render::Render;

fn notes() -> impl proptest::strategy::Strategy<Value = Vec<Note>> {
    let fields = (prop::bool::weighted(0.25), "[a-c\"\n字]{1,300}", 0..=10u8, 0..5u8, 0..9u32);
    prop::collection::vec(fields, 0..25).prop_map(|all| {
        let note = |(seq, (is_core, content, tenths, hours, hits))| Note {
            id: format!("{seq:032x}"),
            seq,
            version: 1,
            tier: if is_core { Tier::Core } else { Tier::Working },
            outline: false,
            touched: f64::from(hours) * 3600.0,
            hits,
            revision: Revision { content, importance: f64::from(tenths) / 10.0, ..Revision::default() },
        };
        (1..).zip(all).map(note).collect()
    })
}

/// Checks a plan against real renders. `may_go` says which notes are neither core nor protected.
fn check(notes: &[Note], plan: &Plan, limit: usize, may_go: impl Fn(&Note) -> bool) {
    let without = |gone: &[usize]| -> Vec<Note> {
        (0..notes.len()).filter(|index| !gone.contains(index)).map(|index| notes[index].clone()).collect()
    };
    let kept = without(&plan.evicted);
    assert_eq!(kept.len() + plan.evicted.len(), notes.len());
    assert_eq!(plan.after, Render::of(&kept).text.len());
    assert!(plan.evicted.iter().all(|index| may_go(&notes[*index])));
    assert!(plan.after <= limit || !kept.iter().any(may_go), "over the limit while a note could go");
    if let Some((_, all_but_last)) = plan.evicted.split_last() {
        assert!(Render::of(&without(all_but_last)).text.len() > limit, "the last note need not have gone");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn fit_reaches_the_budget_and_spares_core_and_protected_pages(
        notes in notes(), budget in 128..6000usize, protected in 0..4usize,
    ) {
        let protected: Vec<_> = notes.iter().take(protected).map(|note| note.id.as_str()).collect();
        let plan = fit(&Resident::all(&notes), budget, 9000.0, &protected, |_| 0.0);
        check(&notes, &plan, budget, |note| note.tier == Tier::Working && !protected.contains(&note.id.as_str()));
    }

    #[test]
    fn replace_reaches_the_target_and_spares_core_and_recent_pages(
        notes in notes(), budget in 128..12_000usize, target_pct in Policy::TARGET_PCT,
        keep_recent in Policy::KEEP_RECENT, is_lru: bool,
    ) {
        let strategy = if is_lru { Strategy::Lru } else { Strategy::Value };
        let policy = Policy { mode: Mode::Either, every_n: 1, threshold_pct: 100, target_pct, keep_recent, strategy };
        let newer = |note: &Note| {
            let working = notes.iter().filter(|other| other.tier == Tier::Working);
            working.filter(|other| (other.touched, other.seq) > (note.touched, note.seq)).count()
        };
        let plan = policy.replace(&Resident::all(&notes), budget);
        check(&notes, &plan, budget * target_pct / 100, |note| note.tier == Tier::Working && newer(note) >= keep_recent);
        prop_assert!(!is_lru || plan.evicted.windows(2).all(|pair| newer(&notes[pair[0]]) > newer(&notes[pair[1]])));
    }

    #[test]
    fn chunks_fit_and_join_to_the_text(text in "[a .。\n字🙂]{1,600}", max_bytes in 32..200usize) {
        let chunks = chunk::split(&text, max_bytes);
        prop_assert!(chunks.iter().all(|chunk| (1..=max_bytes).contains(&chunk.len())));
        prop_assert_eq!(chunks.concat(), text);
    }
}
