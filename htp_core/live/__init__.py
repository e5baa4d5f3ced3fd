"""A live class: light pages beside Streamlit's, on which the room joins, votes and plays."""
