- id: seamscan
  name: seamscan
  description: Fails on a seam that no comment or baseline accepts. Needs seamscan on the PATH.
  entry: seamscan scan --force-exclude --fail-on-seam
  language: system
  types_or: [python, jupyter, c, c++, cuda]
  # A scan links the whole project and uses every core, so one run is enough.
  require_serial: true
