/** Differs for each build. The bundler fills it in. */
declare const BUILD_ID: string;
