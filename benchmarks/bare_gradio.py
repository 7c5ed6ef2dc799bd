"""The page's two yardsticks: with `plots`, four ready-made figures; otherwise TensorFlow and an empty page."""

import itertools
import sys

import gradio as gr

with gr.Blocks(analytics_enabled=False) as app:
    if "plots" in sys.argv:
        import numpy as np
        import plotly.graph_objects as go

        def figures(title: str) -> list[go.Figure]:
            numbers = np.random.default_rng(len(title)).random((12, 12))
            traces = [
                go.Bar(x=numbers[0, :6]),
                go.Scatter(x=numbers[1], y=numbers[2]),
                go.Bar(x=numbers[3, :5]),
                go.Heatmap(z=numbers),
            ]
            return [go.Figure(trace, {"title": title, "template": "none", "height": 300}) for trace in traces]

        ready = itertools.cycle([figures("odd"), figures("even")])
        box = gr.Textbox(elem_id="source", max_lines=1)
        with gr.Row():
            plots = [gr.Plot() for _ in range(4)]
        box.submit(lambda text: next(ready), box, plots)
    else:
        import tensorflow  # noqa: F401

        gr.Markdown("Empty", elem_id="source")

app.launch(prevent_thread_lock=True, quiet=True, ssr_mode=False)
print("It is running on its port", flush=True)
app.block_thread()
