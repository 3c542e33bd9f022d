#!/bin/sh
# Copies the browser's libraries and font from node_modules into the bot, with their licenses.
set -eu
to=bot/web/static/vendor
npx esbuild --bundle --minify --format=esm --legal-comments=none --log-level=warning <$to/libraries.d.ts >$to/libraries.js
cp node_modules/@fontsource/barlow-semi-condensed/files/barlow-semi-condensed-latin-700-normal.woff2 $to/barlow.woff2
for package in node_modules/d3-* node_modules/idiomorph node_modules/sortablejs node_modules/@fontsource/*; do
    printf '== %s ==\n\n' "${package#node_modules/}"
    cat "$package/LICENSE"
    echo
done >$to/LICENSES.txt
