//! Which workspace a folder belongs to. Clones, worktrees and subfolders of a repository share one.
//!
//! Git's files are read directly: searches and hooks ask on every call, and starting `git` would double their time.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

/// How many clones of local clones are followed to their source.
const MAX_CLONE_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    /// A short name and a hash, such as `widget-8ac5bc08`. It is safe as a file name.
    pub id: String,
    /// `host/path` of the repository, if it has a remote one.
    pub origin: Option<String>,
    /// Other ids that this folder's memory may be under: the original plugin's, and those from before it had a remote.
    pub former_ids: Vec<String>,
}

impl Workspace {
    /// The workspace of the process's folder.
    pub fn current() -> Option<Self> {
        Self::of(&std::env::current_dir().ok()?)
    }

    /// `None` for a scratch folder: one under the system's temporary folder and in no repository.
    pub fn of(dir: &Path) -> Option<Self> {
        let real = real_path(dir);
        let Some(mut repository) = Repository::around(&real) else {
            return (!is_temporary(&real)).then(|| Self::local(&real).formerly([path_key(dir)]));
        };
        let mut former = vec![path_key(dir), path_key(&real), path_key(&repository.root)];
        former.extend(repository.remote.as_deref().map(original_key));
        for _ in 0..MAX_CLONE_DEPTH {
            let Some(url) = &repository.remote else { break };
            if let Some(workspace) = Self::from_url(url) {
                return Some(workspace.formerly(former));
            }
            let source = real_path(&repository.root.join(url.strip_prefix("file://").unwrap_or(url)));
            repository = Repository::at(&source).unwrap_or_else(|| Repository::open(&source));
        }
        Some(Self::local(&repository.root).formerly(former))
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
        Some(Self { id: id_of(&key), origin: Some(key), former_ids: Vec::new() }.formerly([original_key(&url)]))
    }

    /// The id that early versions of the original plugin gave this repository. It leaves out the host, so it may
    /// as well be another repository's.
    pub fn legacy_id(&self) -> Option<String> {
        let mut segments = self.origin.as_ref()?.rsplit('/');
        let name = segments.next()?;
        Some(id_of(&format!("{}/{name}", segments.next()?)))
    }

    fn local(root: &Path) -> Self {
        Self { id: id_of(&path_key(root)), origin: None, former_ids: Vec::new() }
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

/// The key that the original plugin gave a remote: it kept the path's case, and an SSH port.
fn original_key(url: &str) -> String {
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

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn is_temporary(dir: &Path) -> bool {
    [std::env::temp_dir(), "/tmp".into(), "/var/tmp".into()].iter().any(|temp| dir.starts_with(real_path(temp)))
}

struct Repository {
    /// The main working tree, or the folder of a bare repository.
    root: PathBuf,
    remote: Option<String>,
}

impl Repository {
    fn around(dir: &Path) -> Option<Self> {
        let ceilings = std::env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
        let ceilings: Vec<_> = std::env::split_paths(&ceilings).collect();
        dir.ancestors().take_while(|&up| up == dir || !ceilings.iter().any(|top| top == up)).find_map(Self::at)
    }

    fn at(tree: &Path) -> Option<Self> {
        let mut git_dir = tree.join(".git");
        if git_dir.metadata().ok()?.is_file() {
            git_dir = tree.join(fs::read_to_string(&git_dir).ok()?.strip_prefix("gitdir:")?.trim());
            if let Ok(common) = fs::read_to_string(git_dir.join("commondir")) {
                git_dir.push(common.trim());
            }
            git_dir = real_path(&git_dir);
        }
        Some(Self::open(&git_dir))
    }

    fn open(git_dir: &Path) -> Self {
        let root = git_dir.parent().filter(|_| git_dir.ends_with(".git")).unwrap_or(git_dir);
        let config = fs::read(git_dir.join("config")).unwrap_or_default();
        Self { root: root.into(), remote: remote_url(&String::from_utf8_lossy(&config)) }
    }
}

/// The URL of `origin`, else of the first remote.
fn remote_url(config: &str) -> Option<String> {
    let (mut remote, mut first) = (None, None);
    for line in config.trim_start_matches('\u{FEFF}').lines().map(str::trim) {
        if line.starts_with('[') {
            remote = line.split('"').nth(1).filter(|_| line.to_ascii_lowercase().starts_with("[remote "));
        } else if let (Some(name), Some((key, value))) = (remote, line.split_once('='))
            && key.trim().eq_ignore_ascii_case("url")
        {
            let value = value.trim();
            let url = match value.strip_prefix('"') {
                Some(quoted) => quoted.split('"').next(),
                None => value.split(['#', ';']).next(),
            };
            let url = url?.trim().replace(r"\\", r"\");
            if name == "origin" {
                return Some(url);
            }
            first.get_or_insert(url);
        }
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_remote_share_an_id_and_know_the_original_plugins() {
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
