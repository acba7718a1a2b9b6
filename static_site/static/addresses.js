// The site's addresses. A plain host has only the front page, so any other path is in the fragment:
// "/scenes/3" is "./#/scenes/3". A question is in the query, "./?rules=5e&object=door".

export const addressOf = (path) => (/^\/($|\?)/.test(path) ? `.${path}` : `./#${path}`);

export const pathOf = ({ search, hash }) =>
  hash.startsWith("#/") ? hash.slice(1) : `/${search}${hash}`;
