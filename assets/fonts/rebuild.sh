#!/bin/sh
# Cuts DejaVu Sans 2.37 down to the characters that answer keys can print.
# Needs Debian's fonts-dejavu-core, and pyftsubset from fonttools.
set -eu
cd "$(dirname "$0")"
from=${1:-/usr/share/fonts/truetype/dejavu}

latin=20-7E,A0-36F,1E00-1EFF,2C60-2C7F
greek=370-3FF,1F00-1FFF
cyrillic=400-52F
punctuation=200B-2027,2030-203A,20A0-20BF,2116,2122,2212,FFFD
symbols=2190-2199,2605,2606,2660-2667,2713,2717

for face in DejaVuSans DejaVuSans-Bold; do
    pyftsubset "$from/$face.ttf" --output-file="$face.ttf" \
        --unicodes="$latin,$greek,$cyrillic,$punctuation,$symbols" \
        --no-hinting --layout-features= --drop-tables+=GPOS,GSUB,GDEF,MATH,FFTM,kern,gasp
done
