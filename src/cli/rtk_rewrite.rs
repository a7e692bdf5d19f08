use crate::cli::exit::Exit;

#[derive(Debug, clap::Parser)]
#[command(name = "rtk-rewrite", version)]
pub struct RtkRewriteArgs {}

pub fn run(_: RtkRewriteArgs) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
