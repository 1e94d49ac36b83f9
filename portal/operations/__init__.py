"""Running the portal: people, settings, the audit log, and what the workers are doing."""
