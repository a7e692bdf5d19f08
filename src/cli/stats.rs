use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct StatsArgs {}

pub fn run(_: StatsArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
