/** styles/viewer.css, which build.js fills in. */
declare const STYLES: string;
