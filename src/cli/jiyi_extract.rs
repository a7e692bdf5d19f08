use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(name = "jiyi-extract", version)]
pub struct JiyiExtractArgs {}

pub fn run(_: JiyiExtractArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
