//! The site's files: the app's own pages, and the additions that replace the server.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};
use base64::prelude::*;
use relative_path::RelativePath;
use serde_json::json;
use sha2::{Digest, Sha256};

const ENGINE_MODULE: &str = "odwar.wasm";
const RARE_MODULE: &str = "odwar-rare.wasm";
const PAGE: &str = "index.html";
const SERVICE_WORKER: &str = "service-worker.js";

/// A static host sends no policy, so the page holds the server's, and also allows WebAssembly.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
                      img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'";

/// The content of each file, by its path in the site.
pub struct Site(BTreeMap<String, Vec<u8>>);

impl Site {
    pub fn assemble(repository: &Path, engine: Vec<u8>, rare: Vec<u8>) -> anyhow::Result<Site> {
        let modules = [(ENGINE_MODULE.to_owned(), engine), (RARE_MODULE.to_owned(), rare)];
        let mut site = Site(BTreeMap::from(modules));
        for (source, path) in [
            ("crates/odwar-web/web", ""),
            // These come second, to replace the server's service worker, which only uninstalls.
            ("tools/odwar-site/assets", ""),
            ("crates/odwar-diagram/assets/pieces.svg", "pieces.svg"),
            ("crates/odwar-diagram/assets/figurines.svg", "figurines.svg"),
            ("crates/odwar-search/networks", "networks"),
            ("LICENSE-MIT", "LICENSE-MIT.txt"),
        ] {
            site.add(&repository.join(source), path)
                .with_context(|| format!("cannot read {source}"))?;
        }
        let study = odwar_lab::study::published::build_files();
        site.0.extend(study.map(|(path, text)| (path.to_owned(), text.into_bytes())));
        site.replace_placeholder(
            PAGE,
            "<!-- the static site adds its own lines here -->",
            &site.format_head_tags(),
        )?;
        site.replace_placeholder(
            SERVICE_WORKER,
            "{ version: '', files: {} }",
            &site.format_cache_manifest(),
        )?;
        Ok(site)
    }

    /// Adds a file, or a directory's files except hidden files and type declarations.
    fn add(&mut self, source: &Path, path: &str) -> anyhow::Result<()> {
        if !source.is_dir() {
            self.0.insert(path.to_owned(), fs::read(source)?);
            return Ok(());
        }
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if !name.starts_with('.') && !name.ends_with(".d.ts") {
                self.add(&source.join(&name), format!("{path}/{name}").trim_start_matches('/'))?;
            }
        }
        Ok(())
    }

    fn replace_placeholder(
        &mut self,
        path: &str,
        placeholder: &str,
        text: &str,
    ) -> anyhow::Result<()> {
        let file = self.0.get_mut(path).with_context(|| format!("there is no {path}"))?;
        let (before, after) = (str::from_utf8(file)?.split_once(placeholder))
            .with_context(|| format!("{path} lacks the placeholder {placeholder:?}"))?;
        *file = [before, text, after].concat().into_bytes();
        Ok(())
    }

    fn format_head_tags(&self) -> String {
        let mut lines = vec![
            format!(
                r#"<meta http-equiv="Content-Security-Policy" content="{CONTENT_SECURITY_POLICY}" />"#
            ),
            format!(
                r#"<link id="engine" rel="preload" href="{ENGINE_MODULE}" as="fetch" crossorigin />"#
            ),
            r#"<link rel="manifest" href="manifest.json" />"#.to_owned(),
            r#"<link rel="apple-touch-icon" href="icon-192.png" />"#.to_owned(),
        ];
        // Without these the browser would find the scripts one level of imports at a time.
        let modules = self.list_preloaded_scripts().into_iter();
        lines.extend(modules.map(|path| format!(r#"<link rel="modulepreload" href="{path}" />"#)));
        lines.join("\n    ")
    }

    /// The entry script and its transitive static imports. The other scripts are loaded on demand.
    fn list_preloaded_scripts(&self) -> BTreeSet<String> {
        let (mut visited, mut pending) = (BTreeSet::new(), vec!["js/main.js".to_owned()]);
        while let Some(path) = pending.pop() {
            let Some(text) = self.0.get(&path).filter(|_| visited.insert(path.clone())) else {
                continue;
            };
            // The formatter ends every import with `';`, which type imports in comments lack.
            let text = String::from_utf8_lossy(text);
            let imports =
                text.lines().filter_map(|line| line.strip_suffix("';")?.split_once(" from '"));
            let directory = RelativePath::new(&path).join("..");
            pending
                .extend(imports.map(|(_, import)| directory.join_normalized(import).into_string()));
        }
        visited
    }

    /// The files that the service worker caches, with their checksums, and a hash of them all.
    fn format_cache_manifest(&self) -> String {
        let checksum = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
        let mut files: BTreeMap<_, _> = (self.0.iter())
            .map(|(path, bytes)| (path.as_str(), format!("sha256-{}", checksum(bytes))))
            .collect();
        let version = checksum(json!(files).to_string().as_bytes());
        files.remove(SERVICE_WORKER);
        json!({ "version": version, "files": files }).to_string()
    }

    /// Replaces the files of an earlier site, and leaves any others alone.
    pub fn write(&self, directory: &Path) -> anyhow::Result<()> {
        // The engine is written first, so that an interrupted write is still recognised as a site.
        let engine_first = self.0.get_key_value(ENGINE_MODULE).into_iter();
        for (path, bytes) in
            engine_first.chain(self.0.iter().filter(|(path, _)| *path != ENGINE_MODULE))
        {
            let file = directory.join(path);
            fs::create_dir_all(file.parent().unwrap_or(directory))?;
            fs::write(&file, bytes).with_context(|| format!("cannot write {path}"))?;
        }
        Ok(())
    }
}

/// Rejects a directory whose files the site might overwrite.
pub fn check_output_directory(directory: &Path) -> anyhow::Result<()> {
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    for entry in entries {
        let name = entry?.file_name();
        ensure!(
            name.as_encoded_bytes().starts_with(b".") || directory.join(ENGINE_MODULE).exists(),
            "it holds {name:?}, and is not an earlier site. Name a new or empty directory"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assemble_site(engine: &[u8]) -> Site {
        Site::assemble(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
            engine.into(),
            Vec::new(),
        )
        .unwrap()
    }

    #[test]
    fn any_change_to_a_file_changes_the_service_worker() {
        let get_worker = |engine| assemble_site(engine).0.remove(SERVICE_WORKER).unwrap();
        assert!(get_worker(b"one") == get_worker(b"one"));
        assert!(get_worker(b"one") != get_worker(b"two"));
    }

    #[test]
    fn only_statically_imported_scripts_are_preloaded() {
        let scripts = assemble_site(b"").list_preloaded_scripts();
        assert!(scripts.contains("js/ui/dom.js") && scripts.contains("js/i18n/en/app.js"));
        assert!(!scripts.contains("js/lab/screen.js") && !scripts.contains("js/i18n/ja/app.js"));
    }

    #[test]
    fn write_overwrites_only_an_earlier_site_and_preserves_other_files() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path();
        fs::create_dir(path.join(".git")).unwrap();
        check_output_directory(&path.join("new")).unwrap();
        check_output_directory(path).unwrap();

        fs::write(path.join("CNAME"), "mine").unwrap();
        assert!(check_output_directory(path).unwrap_err().to_string().contains("holds \"CNAME\""));
        assert!(check_output_directory(&path.join("CNAME")).is_err());

        assemble_site(b"one").write(path).unwrap();
        check_output_directory(path).unwrap();
        assemble_site(b"two").write(path).unwrap();
        assert_eq!(fs::read(path.join(ENGINE_MODULE)).unwrap(), b"two");
        assert_eq!(fs::read(path.join("CNAME")).unwrap(), b"mine");
        assert!(path.join("js/main.js").exists() && !path.join("js/core/messages.d.ts").exists());
    }
}
