"""From events to layouts, figures and exported pages. Nothing here imports Streamlit."""
