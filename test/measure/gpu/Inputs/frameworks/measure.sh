#!/bin/bash
# measure.sh NAME: measures `shift` of with_NAME.py against a wrong variant.
set -e
cp "$(dirname "$0")/run.py" tree/
cp "$(dirname "$0")/with_$1.py" tree/lib.py
write-patch wrong 's/+ 1.0/+ 2.0/'
write-plan 'python3 run.py' shift 'gpu: true' \
  'threshold: {speedup: 1}' 'compare: [{output: "*", by: exact}]' \
  'variants: [{name: wrong, kind: in-project, patch: wrong.patch}]'
seamscan-measure measure plan.yaml --authorize 'Go ahead.' --output report
