"""Pure planning: which days and bounds to ask for next."""
