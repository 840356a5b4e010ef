"""The decoder and its error-probability network (sections 3.2.1 to 3.2.3)."""

from torch import Tensor, nn

from csc.models.settings import StackSettings
from csc.models.transformer import Transformer


class Decoder(nn.Module):
    """X_0 [batch, length, width] -> H [batch, length, width], logit of P [batch, length]"""

    def __init__(self, width: int, settings: StackSettings, identity_start: bool) -> None:
        super().__init__()
        self.transformer = Transformer(width, settings, identity_start)
        self.detector = nn.Linear(width, 1)

    def forward(self, fused: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        in_context = self.transformer(fused, real)  # (10)
        error_logits = self.detector(fused)
        error = error_logits.sigmoid()  # (11)
        return error * in_context + (1 - error) * fused, error_logits.squeeze(-1)  # (12)
