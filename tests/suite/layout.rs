//! The source's imports run one way: no file depends on itself, however many files lie between.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
};

use syn::visit::{self, Visit};

use crate::support::path;

/// A module's place in its crate, or a path as the source writes it.
type Names = Vec<String>;

/// What one file says about other modules.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// The path behind each name that a `use` brings in or passes on.
    aliases: BTreeMap<String, Names>,
    /// The paths that it depends on. Passing a name on with `pub use` is no dependence.
    paths: Vec<Names>,
}

impl Module {
    fn add_use(&mut self, before: &[String], tree: &syn::UseTree, is_private: bool) {
        let extended = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        let (name, path) = match tree {
            syn::UseTree::Path(step) => {
                return self.add_use(&extended(&step.ident), &step.tree, is_private);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(before, tree, is_private));
            }
            syn::UseTree::Glob(_) => return self.paths.push([before, &["*".to_owned()]].concat()),
            syn::UseTree::Name(last) if last.ident == "self" => {
                (before[before.len() - 1].clone(), before.to_vec())
            }
            syn::UseTree::Name(last) => (last.ident.to_string(), extended(&last.ident)),
            syn::UseTree::Rename(last) => (last.rename.to_string(), extended(&last.ident)),
        };
        self.paths.extend(is_private.then(|| path.clone()));
        if path[0] != name {
            self.aliases.insert(name, path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        // A module with a body of its own, and no file, holds tests or only passes names on.
        if item.content.is_none() && !item.ident.to_string().ends_with("tests") {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree, matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone word in lower case is a variable, even if a module has the same name.
        if path.segments.len() > 1
            || path.segments[0].ident.to_string().starts_with(char::is_uppercase)
        {
            self.paths
                .push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn load(&mut self, name: Names, file: PathBuf) {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
        for child in &module.children {
            let files = [format!("{child}.rs"), format!("{child}/mod.rs")]
                .map(|name| file.with_file_name(name));
            self.load(
                [&name[..], std::slice::from_ref(child)].concat(),
                files.into_iter().find(|file| file.exists()).unwrap(),
            );
        }
        self.0.insert(name, module);
    }

    /// The module that defines what a path in the module `from` leads to. For another crate's, it
    /// is `from` itself.
    fn home(&self, from: &[String], path: &[String]) -> Names {
        let module = &self.0[from];
        match path {
            [first, rest @ ..] if first == "crate" => self.home(&[], rest),
            [first, rest @ ..] if first == "super" => self.home(&from[..from.len() - 1], rest),
            [first, rest @ ..] if module.children.contains(first) => {
                self.home(&[from, &path[..1]].concat(), rest)
            }
            [first, rest @ ..] => match module.aliases.get(first) {
                Some(alias) => self.home(from, &[alias, rest].concat()),
                None => from.to_vec(),
            },
            [] => from.to_vec(),
        }
    }

    /// The imports that lie on a circle, among modules named to the given depth.
    fn circular_imports(&self, depth: usize) -> BTreeSet<(String, String)> {
        let name = |module: &[String]| module[..depth.min(module.len())].join("::");
        let imports = self.0.iter().flat_map(|(from, module)| {
            module.paths.iter().map(move |path| (name(from), name(&self.home(from, path))))
        });
        let mut imports: BTreeSet<(String, String)> =
            imports.filter(|(from, to)| from != to).collect();
        loop {
            let before = imports.clone();
            imports.retain(|(from, to)| {
                before.iter().any(|next| next.0 == *to) && before.iter().any(|last| last.1 == *from)
            });
            if imports == before {
                return imports;
            }
        }
    }
}

#[test]
fn imports_run_one_way() {
    for root in ["src/lib.rs", "python/src/lib.rs"] {
        let mut modules = Crate::default();
        modules.load(Vec::new(), path(root));
        // First the folders of `src`, then single files.
        for depth in [1, usize::MAX] {
            assert_eq!(modules.circular_imports(depth), BTreeSet::new(), "{root}");
        }
    }
}
