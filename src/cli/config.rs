use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct ConfigArgs {}

pub fn run(_: ConfigArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
