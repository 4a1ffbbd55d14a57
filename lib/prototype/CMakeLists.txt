# The fit is part of every scan, and needs no translator.
seamscan_library(seamscanFit
  SOURCES Fit.cpp Routines.cpp Syntax.cpp
  USES seamscanEngine)

seamscan_library(seamscanPrototype
  SOURCES
    kernel/Arrays.cpp
    kernel/Calls.cpp
    kernel/Expressions.cpp
    kernel/Statements.cpp
    kernel/Variables.cpp
    kernel/Kernel.cpp
    kernel/Races.cpp
    kernel/Type.cpp
    kernel/Value.cpp
    kernel/Writer.cpp
    host/Host.cpp
    host/HostExpressions.cpp
    host/Survey.cpp
    Layout.cpp
    Prototype.cpp
  USES seamscanEngine seamscanFiles seamscanFit seamscanPatch seamscanSource
    fmt::fmt)
seamscan_embed(seamscanPrototype
  NAMESPACE seamscan::prototype FUNCTION supportFiles
  FILES
    support/__init__.py
    support/arithmetic.py
    support/dtypes.py
    support/launcher.py
    support/memory.py
    support/session.py
    support/switch.py)
