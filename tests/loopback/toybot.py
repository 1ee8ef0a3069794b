"""A small discord.py bot, with good habits and bad ones, that the loopback is tested with."""

import asyncio
import io
import os
import secrets
from typing import Literal

import discord
from discord import app_commands, ui


class Count(ui.DynamicItem[ui.Button], template=r"count:(?P<n>\d+)"):
    def __init__(self, n):
        super().__init__(ui.Button(label=f"Count {n}", custom_id=f"count:{n}"))
        self.n = n

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match["n"]))

    async def callback(self, interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(view=ui.View().add_item(Count(self.n + 1)))


class Order(ui.Modal, title="Order"):
    amount = ui.TextInput(label="Amount", max_length=5)
    good = ui.Label(text="Good", component=ui.Select(options=[discord.SelectOption(label="Honey")]))

    async def on_submit(self, interaction):
        order = f"{self.amount.value} {self.good.component.values[0]}"
        await interaction.response.edit_message(content=order)


class Stall(ui.View):
    @ui.select(placeholder="Goods", options=[discord.SelectOption(label="Honey", value="honey")])
    async def good(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0])

    @ui.select(cls=ui.UserSelect)
    async def friend(self, interaction, select):
        await interaction.response.send_message(select.values[0].display_name)

    @ui.button(label="Order")
    async def order(self, interaction, button):
        await interaction.response.send_modal(Order())


client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
admin = app_commands.Group(
    name="admin",
    description="For admins",
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)
tree.add_command(admin)


@client.event
async def setup_hook():
    client.add_dynamic_items(Count)
    if not await tree.fetch_commands():
        await tree.sync()


@admin.command()
async def bind(
    interaction,
    pace: Literal["live", "slow"],
    channel: discord.TextChannel,
    who: discord.Member,
    role: discord.Role,
    days: app_commands.Range[int, 1, 9] = 3,
):
    may_post = channel.permissions_for(interaction.guild.me).send_messages
    await interaction.response.send_message(
        f"{pace} {channel.name} {who.display_name} {role.name} {days} {may_post}"
    )


@tree.command()
async def echo(interaction, text: str):
    await interaction.response.defer(ephemeral=True)
    await interaction.edit_original_response(content=text)


@echo.autocomplete("text")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=f"{typed}{n}", value=str(n)) for n in range(len(typed))]


@tree.command()
async def post(interaction, text: str, to: str = "", nonce: str = "", quiet: bool = False):
    await interaction.response.defer(ephemeral=True)
    mentions = discord.AllowedMentions.none() if quiet else None
    try:
        if to == "me":
            channel = await interaction.user.create_dm()
        else:
            channel = client.get_partial_messageable(int(to or interaction.channel_id))
        await channel.send(text, nonce=nonce or None, allowed_mentions=mentions)
    except discord.HTTPException as error:
        await interaction.edit_original_response(content=f"{error.status} {error.code}")
    else:
        await interaction.edit_original_response(content="sent")


@tree.command()
async def stall(interaction):
    await interaction.response.send_message("Stall", view=Stall(), ephemeral=True)


@tree.command()
async def chart(interaction):
    embed = discord.Embed(title="Prices").add_field(name="Honey", value="12")
    file = discord.File(io.BytesIO(b"\x89PNG"), "chart.png", description="Honey rose")
    await interaction.response.send_message(
        embed=embed, file=file, view=ui.View().add_item(Count(0))
    )


@tree.command()
async def layout(interaction):
    section = ui.Section(f"Hello {interaction.user.mention}", accessory=Count(0))
    await interaction.response.send_message(view=ui.LayoutView().add_item(ui.Container(section)))


@tree.command()
async def about(interaction):
    shards = sorted(guild.shard_id for guild in client.guilds)
    await interaction.response.send_message(f"seed {secrets.randbits(63)}, guilds on {shards}")


@tree.command()
async def blunder(interaction, how: Literal["late", "twice", "early", "ponder", "follow"]):
    match how:
        case "late":
            await asyncio.sleep(0.5)
            await interaction.response.send_message("Sorry")
        case "twice":
            await interaction.response.send_message("Once")
            await discord.InteractionResponse(interaction).send_message("Twice")
        case "early":
            try:
                await interaction.followup.send("Early")
            finally:
                await interaction.response.send_message("Answer")
        case "ponder":
            await interaction.response.defer()
        case "follow":
            await interaction.response.defer(ephemeral=True)
            await interaction.followup.send("Secret")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
