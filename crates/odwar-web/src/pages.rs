//! The app's files: those embedded in the program, or those of a static site.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Response};
use odwar_lab::study::published;
use rust_embed::Embed;
use walkdir::{DirEntry, WalkDir};

#[derive(Embed)]
#[folder = "web"]
struct Files;

/// The pages load nothing from elsewhere, run no script but their own files, and are never framed.
const BASE_POLICY: &str = "default-src 'self'; img-src 'self' blob:; object-src 'none'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const INDEX_PATH: &str = "index.html";
const WASM_PATH: &str = "odwar.wasm";

/// The files that a server serves.
pub struct Pages {
    /// A static site's files, by path, which replace the embedded ones.
    site: Option<HashMap<String, Bytes>>,
    /// Added to the head of the page.
    head: String,
}

impl Pages {
    /// The embedded pages, which send every request to the server.
    pub fn built_in() -> Pages {
        Pages { site: None, head: String::new() }
    }

    /// Loads the output of `cargo site` from `directory`, which must be of this version of Odwar.
    pub fn from_site(directory: &Path) -> io::Result<Pages> {
        if !directory.join(WASM_PATH).is_file() {
            return Err(io::Error::other(format!(
                "it has no {WASM_PATH}; `cargo site` builds one"
            )));
        }
        let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut files = HashMap::new();
        for entry in WalkDir::new(directory).min_depth(1).into_iter().filter_entry(is_visible) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(directory).map_err(io::Error::other)?;
                let content = Bytes::from(fs::read(entry.path())?);
                files.insert(path.to_string_lossy().replace('\\', "/"), content);
            }
        }
        let differs = |path: &Cow<str>| get_embedded_file(path).as_ref() != files.get(&**path);
        // The site replaces `service-worker.js`, so only `js/` is compared.
        match Files::iter()
            .filter(|path| path.starts_with("js/") && path.ends_with(".js"))
            .find(differs)
        {
            Some(path) => Err(io::Error::other(format!(
                "its {path} is from another version of Odwar; build it again with `cargo site`"
            ))),
            None => Ok(Pages { site: Some(files), head: String::new() }),
        }
    }

    /// Adds a line of HTML to the head of the page.
    #[must_use]
    pub fn with_head(self, line: String) -> Pages {
        Pages { head: line, ..self }
    }

    /// The response to a request for `path`.
    pub fn respond(&self, path: &str) -> Response {
        let path = Some(path.trim_start_matches('/'))
            .filter(|path| !path.is_empty())
            .unwrap_or(INDEX_PATH);
        let found = match &self.site {
            Some(files) => files.get(path).cloned(),
            None if path == "pieces.svg" => Some(odwar_diagram::PIECE_SPRITE.into()),
            None if path == "figurines.svg" => Some(odwar_diagram::FIGURINE_SPRITE.into()),
            None if path.starts_with("lab/") => {
                get_embedded_file(path).or_else(|| get_study_file(path))
            }
            None => get_embedded_file(path),
        };
        let Some(mut content) = found else {
            return (StatusCode::NOT_FOUND, "Odwar has no such page.\n").into_response();
        };
        if path == INDEX_PATH {
            let head = format!("{}<title>", self.head);
            content = String::from_utf8_lossy(&content).replacen("<title>", &head, 1).into();
        }
        let media_type = match mime_guess::from_path(path).first_or_octet_stream() {
            // Browsers compile a module only if its type has no parameter.
            media_type if path.ends_with(".wasm") => media_type.to_string(),
            media_type => format!("{media_type}; charset=utf-8"),
        };
        let policy = match self.site {
            Some(_) => format!("{BASE_POLICY}; script-src 'self' 'wasm-unsafe-eval'"),
            None => BASE_POLICY.to_owned(),
        };
        let headers = [
            (CONTENT_TYPE, &*media_type),
            (CONTENT_SECURITY_POLICY, &*policy),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "same-origin"),
            // A newer program on the same port must not get cached pages of an older one.
            (CACHE_CONTROL, "no-cache"),
        ];
        (headers, content).into_response()
    }
}

/// The published study's files are generated on the first request for one.
fn get_study_file(path: &str) -> Option<Bytes> {
    static FILES: LazyLock<[(&str, String); 2]> = LazyLock::new(published::build_files);
    FILES.iter().find(|(known, _)| *known == path).map(|(_, text)| text.as_str().into())
}

fn get_embedded_file(path: &str) -> Option<Bytes> {
    app_file(path).map(Bytes::from_owner)
}

/// The content of one of the app's files, such as `puzzles/jetan.jsonl`.
pub fn app_file(path: &str) -> Option<Cow<'static, [u8]>> {
    Files::get(path).map(|file| file.data)
}
