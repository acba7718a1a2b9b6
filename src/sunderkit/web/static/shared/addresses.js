// A path, such as "/scenes/3?x#y", names a page to the app. Under `sunder serve` it is also the
// page's address. The static site lives in any folder of a plain host, so its addresses differ.
const MOST_CHARACTERS_IN_QUERY = 2000;
const STATIC_FOLDER = new URL("..", import.meta.url);

let mapping = {
  addressOf: (path) => path,
  pathOf: (url) => url.pathname + url.search + url.hash,
};

/** Sets how a path is written as an address, `addressOf(path)`, and read back, `pathOf(url)`. */
export function useAddresses(other) {
  mapping = other;
}

export const addressOf = (path) => mapping.addressOf(path);

/** The path at a URL. A question that is in the front page's fragment counts as its query. */
export const pathOf = (url) => mapping.pathOf(new URL(url)).replace(/^(\/|\/plan)#(?=\w+=)/, "/?");

/** The whole URL that opens a question. A long one is in the fragment, which no host can refuse. */
export function linkTo(path) {
  const isLong = path.length > MOST_CHARACTERS_IN_QUERY;
  const address = isLong ? `${addressOf("/")}#${path.slice("/?".length)}` : addressOf(path);
  return new URL(address, location).href;
}

/** Gives the links and pictures in some HTML their addresses. A link's path is in `data-path`. */
export function withAddresses(content) {
  for (const link of content.querySelectorAll('a[href^="/"]')) {
    link.dataset.path = link.getAttribute("href");
    link.setAttribute("href", addressOf(link.dataset.path));
  }
  for (const image of content.querySelectorAll('img[src^="/static/"]')) {
    image.src = new URL(image.getAttribute("src").slice("/static/".length), STATIC_FOLDER);
  }
  return content;
}
