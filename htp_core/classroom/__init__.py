"""Serving several people at once: who may use what, and runs that go on in the background. No Streamlit."""
