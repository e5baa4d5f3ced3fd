"""HTP Explorer: see, replay, question and teach how language models plan."""
