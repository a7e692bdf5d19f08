//! The closing lines of a report: what its figures rest on, and what each host and model rules out.

use crate::paging::{self, Abilities, Model, Settings};
use crate::replay::Totals;
use crate::transcript::Host;

pub fn notes(totals: &Totals, settings: &Settings) -> Vec<String> {
    let mut notes = Vec::new();
    if totals.usd.is_some() {
        notes
            .push(format!("Dollars are list prices of {}. A subscription is billed otherwise.", paging::prices_date()));
    }
    let unpriced = totals.by_model.iter().filter(|(_, spending)| spending.usd.is_none());
    let unpriced: Vec<_> = unpriced.map(|(model, _)| model.as_str()).collect();
    if !unpriced.is_empty() {
        notes.push(format!("No price is known for {}, so no total in dollars includes that.", unpriced.join(", ")));
        notes.push("Add a price under [paging.models.NAME] in the settings: usd = { input = 3, output = 15 }".into());
    }
    if let Some(ratio) = settings.cache_price_ratio {
        notes.push(format!("Paging takes a cached token to cost {ratio} of a written one, as your settings say."));
    }
    if totals.requests_with_usage < totals.requests {
        let unrecorded = totals.requests - totals.requests_with_usage;
        notes.push(format!("{unrecorded} request(s) record no usage, so no total in dollars includes them."));
    }
    if totals.summaries_estimated > 0 {
        notes.push(format!("{} summaries record no usage, and are priced by their size.", totals.summaries_estimated));
    }
    let mut pages_between_steps = false;
    for host in totals.hosts.iter().filter_map(|name| Host::named(name)) {
        let abilities = Abilities::of(host.name);
        pages_between_steps |= abilities.between_steps;
        if !abilities.at_compaction {
            notes.push(format!("{} lets a plugin neither page nor replace a summary.", host.title));
        } else if !abilities.between_steps {
            notes.push(format!("{} lets a plugin replace a summary, but not page between summaries.", host.title));
        }
    }
    if pages_between_steps {
        for model in totals.models.iter().filter(|model| Model::named(Some(model), settings).binds_thinking) {
            notes.push(format!("{model} may bind its thinking to the history, so it is not paged between summaries."));
        }
        notes.push(format!("Paging broke the cache {} time(s).", totals.cache_breaks));
    }
    notes.push(
        "The savings are a cost model, not a bill. It assumes the same steps, and that nothing is read back.".into(),
    );
    notes
}
