//! A crate's modules, with the names that each defines, binds and mentions. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, ItemMod, UseTree, Visibility};

/// The text of each file, by its path under `src/`.
pub type Sources = BTreeMap<String, String>;
/// The segments of a path, as written.
pub type Path = Vec<String>;

/// The modules, the root first.
pub struct Crate(pub Vec<Module>);

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub parent: Option<usize>,
    pub children: BTreeMap<String, usize>,
    pub items: BTreeSet<String>,
    /// The names that `use` brings in. One inside a function counts for the whole module.
    pub bindings: Vec<(String, Path)>,
    pub globs: Vec<Path>,
    /// The paths in code and in private `use` items.
    pub mentions: BTreeSet<Path>,
    pub reexports: BTreeSet<Path>,
    pub identifiers: BTreeSet<String>,
}

impl Crate {
    pub fn parse(sources: &Sources) -> Self {
        let root = if sources.contains_key("lib.rs") { "lib.rs" } else { "main.rs" };
        let modules = vec![Module { file: root.into(), ..Module::default() }];
        let mut reader = Reader { sources, modules, current: 0, path: Path::new() };
        reader.read_file();
        Self(reader.modules)
    }
}

struct Reader<'a> {
    sources: &'a Sources,
    modules: Vec<Module>,
    current: usize,
    /// The current module's path from the root.
    path: Path,
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        &mut self.modules[self.current]
    }

    fn read_file(&mut self) {
        let name = self.module().file.clone();
        let file = syn::parse_file(&self.sources[&name]).unwrap_or_else(|error| panic!("{name}: {error}"));
        if !is_test(&file.attrs) {
            self.visit_file(&file);
        }
    }

    fn read_child(&mut self, child: &ItemMod) {
        let (parent, number) = (self.current, self.modules.len());
        self.path.push(child.ident.to_string());
        let file = if child.content.is_some() {
            self.module().file.clone()
        } else {
            let stem = self.path.join("/");
            let mut names = [format!("{stem}.rs"), format!("{stem}/mod.rs")].into_iter();
            names.find(|name| self.sources.contains_key(name)).unwrap_or_else(|| panic!("no file for {stem}"))
        };
        self.module().children.insert(child.ident.to_string(), number);
        self.modules.push(Module { file, parent: Some(parent), ..Module::default() });
        self.current = number;
        match &child.content {
            Some((_, items)) => items.iter().for_each(|item| self.visit_item(item)),
            None => self.read_file(),
        }
        self.current = parent;
        self.path.pop();
    }

    fn read_use(&mut self, tree: &UseTree, mut path: Path, reexport: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use(tree, path.clone(), reexport));
            }
            UseTree::Glob(_) => (None, None),
            UseTree::Name(name) => (Some(&name.ident), None),
            UseTree::Rename(rename) => (Some(&rename.ident), Some(rename.rename.to_string())),
        };
        path.extend(last.filter(|&last| last != "self").map(Ident::to_string));
        let module = self.module();
        match last {
            Some(_) => module.bindings.push((name.or(path.last().cloned()).unwrap(), path.clone())),
            None => module.globs.push(path.clone()),
        }
        module.identifiers.extend(path.clone());
        if reexport { &mut module.reexports } else { &mut module.mentions }.insert(path);
    }

    /// An exported macro is known at the root, wherever it is written.
    fn export_macro(&mut self, name: String) {
        let path = [&["crate".into()], &self.path[..], std::slice::from_ref(&name)].concat();
        self.modules[0].bindings.push((name, path));
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = head(item);
        if is_test(attributes) {
            return;
        }
        if let Some(name) = name {
            self.module().items.insert(name.to_string());
            if attributes.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
                self.export_macro(name.to_string());
            }
        }
        match item {
            Item::Mod(child) => self.read_child(child),
            Item::Use(item) => {
                self.read_use(&item.tree, Path::new(), !matches!(item.vis, Visibility::Inherited))
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.module()
            .mentions
            .insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_ident(&mut self, identifier: &Ident) {
        self.module().identifiers.insert(identifier.to_string());
    }

    /// The arguments of macros and attributes, where a path is any names joined by `::`, unless it is a field.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut paths, mut before) = (Vec::<Path>::new(), String::new());
        for token in tokens.clone() {
            match token {
                TokenTree::Punct(mark) => {
                    before.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(name) => {
                    self.visit_ident(&name);
                    match (before.as_str(), paths.last_mut()) {
                        ("::", Some(path)) => path.push(name.to_string()),
                        ("." | "?.", _) => {}
                        _ => paths.push(vec![name.to_string()]),
                    }
                }
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Literal(_) => {}
            }
            before.clear();
        }
        self.module().mentions.extend(paths);
    }
}

/// An item's attributes, and the name that it defines unless it is a module.
fn head(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Mod(item) => (&item.attrs, None),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.ident)),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

fn is_test(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args::<Ident>().is_ok_and(|name| name == "test"))
}
