"""Plain text: characters, sentences, tokens and files."""
