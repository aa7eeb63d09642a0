// A new element, with these properties.

export const make = (tag, details) => Object.assign(document.createElement(tag), details);
