//! The package registries that never ask. Hosts where anyone can publish a page or read the
//! requests, such as github.com, are left out.

use crate::address::{Destination, Host};

const REGISTRIES: [&str; 23] = [
    "api.nuget.org",
    "archive.ubuntu.com",
    "cdn.cocoapods.org",
    "cloud.r-project.org",
    "conda.anaconda.org",
    "cran.r-project.org",
    "deb.debian.org",
    "files.pythonhosted.org",
    "index.crates.io",
    "index.rubygems.org",
    "proxy.golang.org",
    "pypi.org",
    "registry.npmjs.org",
    "registry.yarnpkg.com",
    "repo.anaconda.com",
    "repo.hex.pm",
    "repo.maven.apache.org",
    "repo.packagist.org",
    "repo1.maven.org",
    "rubygems.org",
    "static.crates.io",
    "static.rust-lang.org",
    "sum.golang.org",
];

pub fn is_registry(destination: &Destination) -> bool {
    matches!(destination, Destination { host: Host::Name(name), port: 80 | 443 }
        if REGISTRIES.contains(&name.as_str()))
}
