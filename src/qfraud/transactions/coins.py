"""Which coin and chain the exports are in. Amounts in two of them are never summed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.table import shortened

# Chains by their id and their names at Dune, with their own coin.
_CHAINS = {
    "ethereum": ("ETH", ["1", "eth", "mainnet", "ethereum mainnet"]),
    "optimism": ("ETH", ["10"]),
    "base": ("ETH", ["8453"]),
    "arbitrum": ("ETH", ["42161"]),
    "bnb": ("BNB", ["56", "bsc"]),
    "polygon": ("POL", ["137"]),
    "gnosis": ("XDAI", ["100"]),
    "fantom": ("FTM", ["250"]),
    "avalanche_c": ("AVAX", ["43114", "avalanche"]),
}
_CHAIN_NAMES = {other: name for name, (_, others) in _CHAINS.items() for other in others}
_RENAMED = {"ETHER": "ETH", "MATIC": "POL"}
_OWN_COINS = {coin for coin, _ in _CHAINS.values()} | {"CRO", "GLMR", "MOVR", "CELO", "MNT", "HT"}
# No coin is known to have more units than this, and ether has far fewer.
MOST_ETHER, MOST_OF_ANY_COIN = 1e9, 1e15


@dataclass
class Coins:
    """Each coin and chain that was seen, with the first file that has it."""

    coins: dict[str, Path] = field(default_factory=dict)
    chains: dict[str, Path] = field(default_factory=dict)

    def add(
        self, path: Path, coin: str | None, chains: Iterable[str], assets: Iterable[str], only_coins: bool
    ) -> list[str]:
        """Take in a file, and return those of its `assets` that are tokens.

        `coin` is what its header says. With `only_coins`, its layout lists nothing but a chain's own coin.
        """
        for chain in sorted(chains):
            chain = _CHAIN_NAMES.get(chain.removesuffix(".0"), chain)
            _add_alone(self.chains, chain, path, "chains")
            coin = coin or (_CHAINS[chain][0] if chain in _CHAINS else None)
        names = {asset: _RENAMED.get(asset, asset) for asset in sorted(assets)}
        own = sorted(set(names.values()) & _OWN_COINS) or (list(names.values()) if only_coins else [])
        if coin is not None:
            own = [_RENAMED.get(coin, coin)]
        elif "ETH" in own and not only_coins:
            # Beside ether, another chain's coin is a token.
            own = ["ETH"]
        for name in own:
            _add_alone(self.coins, name, path, "coins")
        return [asset for asset, name in names.items() if name not in own]

    def merge(self, other: "Coins") -> None:
        for chain, path in other.chains.items():
            _add_alone(self.chains, chain, path, "chains")
        for coin, path in other.coins.items():
            _add_alone(self.coins, coin, path, "coins")

    @property
    def most(self) -> float:
        """A larger amount must be in another unit."""
        return MOST_ETHER if set(self.coins) <= {"ETH"} else MOST_OF_ANY_COIN


def _add_alone(seen: dict[str, Path], name: str, path: Path, kind: str) -> None:
    for other, other_path in seen.items():
        if other != name:
            where = "" if other_path == path else f" in {other_path}"
            raise QfraudError(
                f"The inputs mix {kind}, whose amounts can't be summed: {shortened(other)}{where} and "
                f"{shortened(name)} in {path}. Read each on its own."
            )
    seen.setdefault(name, path)
