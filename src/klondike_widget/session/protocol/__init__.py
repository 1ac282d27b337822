"""What passes between a session and the page: intents in, snapshots out."""
