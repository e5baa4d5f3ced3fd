"""Who answers questions: rule-based code, a person, or a model behind an OpenAI-compatible server."""
