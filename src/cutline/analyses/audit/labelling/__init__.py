"""From what people and functions answer to the labels that an audit records."""
