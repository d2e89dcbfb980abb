//! Tells a page's main content from the menus, banners and footers round it.

use dom_query::{NodeRef, Selection};

use super::letters;

const MAIN: &str = "main, [role=main]";
const NAVIGATION: &str = "nav, [role=navigation], [role=menu], header ul";
const OUTSKIRTS: &str = "nav, header, footer, aside, dialog, [role=navigation], [role=banner], \
    [role=contentinfo], [role=complementary], [role=dialog], #nav, #menu, #header, #footer, \
    #sidebar, .nav, .navbar, .header, .footer, .sidebar, .breadcrumb, .breadcrumbs";
/// With as many, a block round the heading is a site's banner, and the heading is its name.
const BANNER_LINKS: usize = 8;
/// In these, a header or a footer belongs to the content.
const ITEMS: &str = "article, section, li, table";

/// The main content, and the pieces that were taken out of it or lay round it.
pub(super) fn split(body: NodeRef<'_>) -> (NodeRef<'_>, Vec<NodeRef<'_>>) {
    let marked = Selection::from(body).select(MAIN).nodes().iter().copied().max_by_key(letters);
    if let Some(main) = marked.filter(|main| letters(main) > 0) {
        main.remove_from_parent();
        let navigation = take_out(main, NAVIGATION);
        return (main, navigation.into_iter().chain([body]).collect());
    }
    let mut rest = menus_before_heading(body);
    rest.extend(take_out(body, OUTSKIRTS));
    (body, rest)
}

fn take_out<'a>(root: NodeRef<'a>, selector: &str) -> Vec<NodeRef<'a>> {
    let (found, all) = (Selection::from(root).select(selector), letters(&root));
    let is_outskirt = |node: &NodeRef<'_>| {
        let above = node.ancestors(None);
        // What lies in a piece that has been taken out is no longer under the root.
        let Some(depth) = above.iter().position(|it| it.id == root.id) else { return false };
        !above[..depth].iter().any(|it| it.is(ITEMS))
            && letters(node) * 3 < all * 2
            && (node.find(&["h1"]).is_empty() || node.find(&["a"]).len() >= BANNER_LINKS)
    };
    let taken = found.nodes().iter().copied().filter(is_outskirt);
    taken.inspect(NodeRef::remove_from_parent).collect()
}

/// For a page that names none of its parts: what comes before the heading, if it is mostly links.
fn menus_before_heading(body: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    let Some(heading) = body.find(&["h1"]).into_iter().next() else { return Vec::new() };
    let way_up = [heading].into_iter().chain(heading.ancestors(None));
    let mut before: Vec<_> = (way_up.take_while(|node| node.id != body.id))
        .flat_map(|node| std::iter::successors(node.prev_sibling(), NodeRef::prev_sibling))
        .collect();
    let linked = |node: &NodeRef<'_>| match node.has_name("a") {
        true => letters(node),
        false => node.find(&["a"]).iter().map(letters).sum(),
    };
    let all: usize = before.iter().map(letters).sum();
    let is_menu = before.iter().map(linked).sum::<usize>() * 3 > all * 2;
    // A list of links may be what the page is for, with its only heading at the foot.
    if !is_menu || all * 10 > letters(&body) * 9 {
        return Vec::new();
    }
    before.reverse();
    before.iter().for_each(NodeRef::remove_from_parent);
    before
}
