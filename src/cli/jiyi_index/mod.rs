use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(name = "jiyi-index", version)]
pub struct JiyiIndexArgs {}

pub fn run(_: JiyiIndexArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
