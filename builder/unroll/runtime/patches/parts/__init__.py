"""Start-up runs a fraction of the native code, so the rest is split off and comes later."""
