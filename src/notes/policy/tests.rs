use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use proptest::test_runner::RngSeed;

use super::{Mode, Plan, Policy, Resident, Strategy, fit};
use crate::notes::chunk;
use crate::notes::page::{Page, Revision, Tier};
use crate::notes::render::Render;

fn pages() -> impl proptest::strategy::Strategy<Value = Vec<Page>> {
    let fields = (prop::bool::weighted(0.25), "[a-c\"\n字]{1,300}", 0..=10u8, 0..5u8, 0..9u32);
    prop::collection::vec(fields, 0..25).prop_map(|all| {
        let page = |(seq, (is_core, content, tenths, hours, hits))| Page {
            id: format!("{seq:032x}"),
            seq,
            version: 1,
            tier: if is_core { Tier::Core } else { Tier::Working },
            outline: false,
            touched: f64::from(hours) * 3600.0,
            hits,
            revision: Revision { content, importance: f64::from(tenths) / 10.0, ..Revision::default() },
        };
        (1..).zip(all).map(page).collect()
    })
}

/// Checks a plan against real renders. `may_go` says which pages are neither core nor protected.
fn check(pages: &[Page], plan: &Plan, limit: usize, may_go: impl Fn(&Page) -> bool) {
    let without = |gone: &[usize]| -> Vec<Page> {
        (0..pages.len()).filter(|index| !gone.contains(index)).map(|index| pages[index].clone()).collect()
    };
    let kept = without(&plan.evicted);
    assert_eq!(kept.len() + plan.evicted.len(), pages.len());
    assert_eq!(plan.after, Render::of(&kept).text.len());
    assert!(plan.evicted.iter().all(|index| may_go(&pages[*index])));
    assert!(plan.after <= limit || !kept.iter().any(may_go), "over the limit while a page could go");
    if let Some((_, all_but_last)) = plan.evicted.split_last() {
        assert!(Render::of(&without(all_but_last)).text.len() > limit, "the last page need not have gone");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn fit_reaches_the_budget_and_spares_core_and_protected_pages(
        pages in pages(), budget in 128..6000usize, protected in 0..4usize,
    ) {
        let protected: Vec<_> = pages.iter().take(protected).map(|page| page.id.as_str()).collect();
        let plan = fit(&Resident::all(&pages), budget, 9000.0, &protected, |_| 0.0);
        check(&pages, &plan, budget, |page| page.tier == Tier::Working && !protected.contains(&page.id.as_str()));
    }

    #[test]
    fn replace_reaches_the_target_and_spares_core_and_recent_pages(
        pages in pages(), budget in 128..12_000usize, target_pct in Policy::TARGET_PCT,
        keep_recent in Policy::KEEP_RECENT, is_lru: bool,
    ) {
        let strategy = if is_lru { Strategy::Lru } else { Strategy::Value };
        let policy = Policy { mode: Mode::Either, every_n: 1, threshold_pct: 100, target_pct, keep_recent, strategy };
        let newer = |page: &Page| {
            let working = pages.iter().filter(|other| other.tier == Tier::Working);
            working.filter(|other| (other.touched, other.seq) > (page.touched, page.seq)).count()
        };
        let plan = policy.replace(&Resident::all(&pages), budget);
        check(&pages, &plan, budget * target_pct / 100, |page| page.tier == Tier::Working && newer(page) >= keep_recent);
        prop_assert!(!is_lru || plan.evicted.windows(2).all(|pair| newer(&pages[pair[0]]) > newer(&pages[pair[1]])));
    }

    #[test]
    fn chunks_fit_and_join_to_the_text(text in "[a .。\n字🙂]{1,600}", max_bytes in 32..200usize) {
        let chunks = chunk::split(&text, max_bytes);
        prop_assert!(chunks.iter().all(|chunk| (1..=max_bytes).contains(&chunk.len())));
        prop_assert_eq!(chunks.concat(), text);
    }
}
