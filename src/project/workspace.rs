//! Which workspace a folder belongs to. Clones, worktrees and subfolders of a repository share one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::repository::{self, Repository, real_path};

/// How many clones of local clones are followed to their source.
const MAX_CLONE_DEPTH: usize = 8;
/// Files that stand at the top of a project.
const MANIFESTS: [&str; 10] = [
    "package.json",
    "Cargo.toml",
    "pyproject.toml",
    "go.mod",
    "pom.xml",
    "build.gradle",
    "Gemfile",
    "composer.json",
    "AGENTS.md",
    "CLAUDE.md",
];

/// One project, as the folder that it was asked for shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workspace {
    /// A short name and a hash, such as `widget-8ac5bc08`. It is safe as a file name.
    pub id: String,
    /// `host/path` of the repository, if it has a remote one.
    pub origin: Option<String>,
    /// Other ids that this folder's memory may be under: the old plugin's, and those from before it had a remote.
    pub former_ids: Vec<String>,
    /// The workspaces whose memory it also reads: of the project around a submodule, or of the folders above a plain one.
    pub parent_ids: Vec<String>,
    /// A key for this copy of the project on this machine, which holds when its remote changes, and its folder.
    pub checkout: Option<(String, PathBuf)>,
    /// Whether `git` could not be asked for the remote, so that the id may be the wrong one.
    pub is_uncertain: bool,
    /// In a repository: the folder that was asked for, and those above it, short of the top.
    pub subfolders: Vec<PathBuf>,
}

impl Workspace {
    /// One that is known by its id alone.
    pub fn named(id: &str) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// The workspace of the process's folder.
    pub fn current() -> Option<Self> {
        Self::of(&std::env::current_dir().ok()?)
    }

    /// `None` for an empty path, which stands for a folder that is not known.
    pub fn of(dir: &Path) -> Option<Self> {
        if dir.as_os_str().is_empty() {
            return None;
        }
        let real = real_path(dir);
        // A repository of dotfiles is around every project, and joins none of them.
        let around = Repository::around(&real).filter(|(_, tree)| *tree == real || !is_above_projects(tree));
        let Some((repository, tree)) = around else {
            return Some(Self::of_plain_folder(&real).formerly([path_key(dir)]));
        };
        let subfolders: Vec<PathBuf> = real.ancestors().take_while(|up| *up != tree).map(Into::into).collect();
        let has_manifest = |folder: &&PathBuf| MANIFESTS.iter().any(|name| folder.join(name).exists());
        let inner_project = subfolders.iter().rfind(has_manifest).cloned();
        let parent = if repository.is_submodule() { tree.parent().and_then(Self::of) } else { None };
        let parent_ids = parent.map(|parent| [vec![parent.id], parent.parent_ids].concat()).unwrap_or_default();
        let checkout = Some((checkout_key(&repository.git_dir), repository.root.clone()));
        let former = [dir, &real, &repository.root].map(path_key);
        let workspace = Self { parent_ids, checkout, subfolders, ..Self::of_repository(repository) }.formerly(former);
        // Without a remote, the repository may only be a folder of projects in which someone ran `git init`.
        let is_apart = workspace.origin.is_none()
            && !has_manifest(&&tree.to_path_buf())
            && inner_project.is_some_and(|folder| repository::tracks_nothing_in(&folder));
        Some(if is_apart { workspace.into_plain_subfolder() } else { workspace })
    }

    /// The folder that was asked for as a project of its own, which also reads the repository's memory.
    pub(super) fn into_plain_subfolder(self) -> Self {
        let Some(folder) = self.subfolders.first() else { return self };
        let mut plain = Self::of_plain_folder(folder);
        plain.parent_ids.push(self.id);
        plain.parent_ids.extend(self.parent_ids);
        plain
    }

    pub(super) fn id_of_plain_folder(dir: &Path) -> String {
        id_of(&path_key(dir))
    }

    fn of_plain_folder(dir: &Path) -> Self {
        let parents = dir.ancestors().skip(1).take_while(|up| !is_above_projects(up));
        let checkout = Some((checkout_key(dir), dir.into()));
        Self { parent_ids: parents.map(Self::id_of_plain_folder).collect(), checkout, ..Self::local(dir) }
    }

    fn of_repository(mut repository: Repository) -> Self {
        let mut former = Vec::new();
        for _ in 0..MAX_CLONE_DEPTH {
            let remote = match repository.remote() {
                Ok(Some(remote)) => remote,
                Ok(None) => break,
                Err(_) => return Self { is_uncertain: true, ..Self::local(&repository.root) },
            };
            if former.is_empty() {
                former.push(jiyi_key(&remote.written));
            }
            let written = Self::from_url(&remote.written);
            let expanded = Self::from_url(&remote.expanded);
            if let Some(origin) = expanded.as_ref().or(written.as_ref()).and_then(|it| it.origin.as_deref()) {
                let over_ssh = !remote.expanded.contains("://") || remote.expanded.starts_with("ssh://");
                let real = if over_ssh { without_ssh_alias(origin) } else { None };
                let origin = real.unwrap_or_else(|| origin.into());
                let spellings = written.and_then(|it| it.origin).into_iter().chain([jiyi_key(&remote.written)]);
                return Self { id: id_of(&origin), origin: Some(origin), ..Self::default() }
                    .formerly(spellings.chain(former));
            }
            let url = remote.expanded;
            let source = real_path(&repository.root.join(url.strip_prefix("file://").unwrap_or(&url)));
            repository = Repository::at(&source).unwrap_or_else(|| Repository::bare(&source));
        }
        Self::local(&repository.root).formerly(former)
    }

    /// The workspace of a remote repository. The scheme, user, port and letter case make no difference.
    pub fn from_url(url: &str) -> Option<Self> {
        let url = url.trim().replace('\\', "/");
        let (authority, path) = match url.split_once("://") {
            Some(("file", _)) => return None,
            Some((_, rest)) => rest.split_once('/')?,
            // One letter before the colon is a Windows drive.
            None => url.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains('/'))?,
        };
        let key = format!("{}/{}", host_name(authority), clean_path(path)).to_lowercase();
        Some(Self { id: id_of(&key), origin: Some(key), ..Self::default() }.formerly([jiyi_key(&url)]))
    }

    /// The id that early versions of the old plugin gave this repository. It leaves out the host, so it may
    /// as well be another repository's.
    pub fn legacy_id(&self) -> Option<String> {
        let mut segments = self.origin.as_ref()?.rsplit('/');
        let name = segments.next()?;
        Some(id_of(&format!("{}/{name}", segments.next()?)))
    }

    fn local(root: &Path) -> Self {
        Self::named(&Self::id_of_plain_folder(root))
    }

    fn formerly(mut self, keys: impl IntoIterator<Item = String>) -> Self {
        for id in keys.into_iter().map(|key| id_of(&key)) {
            if id != self.id && !self.former_ids.contains(&id) {
                self.former_ids.push(id);
            }
        }
        self
    }
}

/// Lower-case letters, digits and Chinese characters, with a dash for each run of anything else.
pub fn slug(text: &str, max_chars: usize) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c| !matches!(c, 'a'..='z' | '0'..='9' | '\u{4E00}'..='\u{9FFF}'));
    let slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if slug.is_empty() { "notes".into() } else { slug.chars().take(max_chars).collect() }
}

fn id_of(key: &str) -> String {
    let name = key.rsplit(['/', '\\']).next().unwrap_or(key);
    format!("{}-{}", slug(name, 32), hex::encode(&Sha256::digest(key)[..4]))
}

/// The key that the old plugin gave a remote: it kept the path's case, and an SSH port.
fn jiyi_key(url: &str) -> String {
    let url = url.replace('\\', "/");
    let over_http = url.strip_prefix("https://").or(url.strip_prefix("http://")).and_then(|rest| rest.split_once('/'));
    let over_ssh = match url.strip_prefix("ssh://") {
        Some(rest) => rest.strip_prefix("git@").unwrap_or(rest).split_once('/'),
        None => url.strip_prefix("git@").and_then(|rest| rest.split_once(':')),
    };
    match (over_http, over_ssh) {
        (Some((authority, path)), _) => format!("{}/{}", host_name(authority), clean_path(path)),
        (_, Some((host, path))) => format!("{}/{}", host.to_lowercase().trim_start_matches("www."), clean_path(path)),
        _ => clean_path(&url),
    }
}

/// `origin` with the host that its first part stands for, if that is an alias.
fn without_ssh_alias(origin: &str) -> Option<String> {
    let (alias, path) = origin.split_once('/')?;
    Some(format!("{}/{path}", host_name(&repository::ssh_host(alias)?)))
}

fn host_name(authority: &str) -> String {
    let host = authority.rsplit('@').next().unwrap_or(authority).to_lowercase();
    let host = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(&*host, |(name, _)| name);
    host.trim_start_matches("www.").into()
}

fn clean_path(path: &str) -> String {
    let path = path.split('/').filter(|segment| !segment.is_empty()).collect::<Vec<_>>().join("/");
    path.strip_suffix(".git").unwrap_or(&path).into()
}

fn path_key(path: &Path) -> String {
    path.to_string_lossy().trim_start_matches(r"\\?\").into()
}

/// Another clone in the same place is another folder, with another time of birth.
fn checkout_key(dir: &Path) -> String {
    let metadata = dir.metadata().ok();
    #[cfg(unix)]
    let inode = metadata.as_ref().map(std::os::unix::fs::MetadataExt::ino);
    #[cfg(not(unix))]
    let inode = None::<u64>;
    let born = metadata.and_then(|metadata| metadata.created().ok()?.duration_since(std::time::UNIX_EPOCH).ok());
    hex::encode(
        &Sha256::digest(format!("{} {} {}", path_key(dir), inode.unwrap_or(0), born.unwrap_or_default().as_nanos()))
            [..8],
    )
}

/// Whether `dir` is the home folder, a temporary folder's top or above one of those, and so around unrelated projects.
fn is_above_projects(dir: &Path) -> bool {
    static TOPS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let temporary = [std::env::temp_dir(), "/tmp".into(), "/var/tmp".into()];
        temporary.into_iter().chain(std::env::home_dir()).map(|top| real_path(&top)).collect()
    });
    dir.parent().is_none() || TOPS.iter().any(|top| top.starts_with(dir))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_remote_share_an_id_and_know_the_old_plugins() {
        for (url, id, former) in [
            ("git@github.com:acme/widget.git", "widget-8ac5bc08", None),
            ("https://bot@WWW.GitHub.com:8443/acme/widget.git/", "widget-8ac5bc08", None),
            ("https://github.com/Acme/Widget", "widget-8ac5bc08", Some("widget-21815652")),
            ("git@gitee.com:acme/订单服务.git", "订单服务-74888218", None),
        ] {
            let workspace = Workspace::from_url(url).unwrap();
            assert_eq!((&*workspace.id, workspace.former_ids.first().map(String::as_str)), (id, former), "{url}");
        }
        for (url, plain, former) in [
            ("ssh://git@git.example.com:2222/acme/widget.git", "git@git.example.com:acme/widget", "widget-eb802cc6"),
            ("git://example.com/acme/widget.git", "https://example.com/acme/widget", "widget-62b82c4d"),
            ("git@gitlab.com:acme/tools/My_Repo.js.git", "gitlab.com:acme/tools/my_repo.js", "my-repo-js-fa4c8b96"),
        ] {
            let workspace = Workspace::from_url(url).unwrap();
            assert_eq!(workspace.id, Workspace::from_url(plain).unwrap().id);
            assert_eq!(workspace.former_ids, [former]);
        }
        assert_eq!(Workspace::of(Path::new("/srv/code/My App")).unwrap().id, "my-app-0fc614ca");
    }
}
