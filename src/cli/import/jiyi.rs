use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(hide = true)]
pub struct JiyiArgs {}

pub fn run(_: JiyiArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
