def final_text(text: str) -> str:
    return text
