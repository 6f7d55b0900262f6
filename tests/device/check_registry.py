"""check_registry.py TABLES VK_XML SPIRV_GRAMMAR: holds our tables, as JSON, to Khronos's registry.

Prints each fault. Rows that are newer than the registry at hand cannot be checked, and pass.
"""
import json
import re
import sys
import xml.etree.ElementTree as ElementTree

with open(sys.argv[1], encoding="utf-8") as file:
    ours = json.load(file)
registry = ElementTree.parse(sys.argv[2]).getroot()
with open(sys.argv[3], encoding="utf-8") as file:
    grammar = json.load(file)

faults = []
types = {t.get("name"): t for t in registry.find("types") if t.get("category") == "struct"}
extensions = {e.get("name"): e for e in registry.find("extensions")}
capability_numbers = {
    name: entry["value"]
    for kind in grammar["operand_kinds"] if kind["kind"] == "Capability"
    for entry in kind["enumerants"] for name in [entry["enumerant"], *entry.get("aliases", [])]
}
structure_numbers = {}
for parent in [*registry.findall("enums"), *registry.findall("feature"), *extensions.values()]:
    for enum in parent.iter("enum"):
        if enum.get("offset"):
            block = int(enum.get("extnumber") or parent.get("number")) - 1
            structure_numbers[enum.get("name")] = 10**9 + block * 1000 + int(enum.get("offset"))
        elif enum.get("value", "").isdigit():
            structure_numbers[enum.get("name")] = int(enum.get("value"))


def members(struct):
    return [m.find("name").text for m in struct.findall("member") if m.find("type").text == "VkBool32"]


struct_members = {
    structure_numbers.get(t.find("member").get("values")): members(t)
    for name, t in types.items() if "Features" in name and not t.get("alias")
}
struct_members[1000059000] = members(types["VkPhysicalDeviceFeatures"])


def minor_of(text):
    """The minor version in such as VK_VERSION_1_2, or None."""
    match = re.fullmatch(r"VK_(?:API_)?VERSION_1_(\d)", text or "")
    return int(match[1]) if match else None


def has(requirements, minor, name):
    """Whether a device of Vulkan 1.minor, prepared for them, has a version or an extension."""
    if minor_of(name) is not None:
        return minor_of(name) <= minor
    promoted = minor_of(extensions[name].get("promotedto"))
    return (extensions[name].get("type") == "instance" or (promoted or 9) <= minor or
            is_enabled(requirements, minor, name))


def is_enabled(requirements, minor, extension):
    return any(r["extension"] == extension and (r["core"] or 9) > minor for r in requirements)


def allows(enable, requirements, minor):
    if enable.get("version"):
        return has(requirements, minor, enable.get("version"))
    if enable.get("extension"):
        return is_enabled(requirements, minor, enable.get("extension"))
    if enable.get("property"):  # the summary has the subgroup operations, and no other property
        named = enable.get("member") == "subgroupSupportedOperations"
    else:
        named = any(r["name"] == enable.get("feature") for r in requirements)
    # A feature that only Vulkan 1.2 has comes from SPIR-V 1.5, which needs that anyway.
    if any(r["structure"] == 51 for r in requirements):
        minor = max(minor, 2)
    return named and any(has(requirements, minor, n) for n in enable.get("requires").split(","))


def has_dependencies(extension, requirements, minor):
    text = extension.get("depends") or extension.get("requires", "").replace(",", "+")
    text = re.sub(r"\w+", lambda name: str(has(requirements, minor, name[0])), text)
    return not text or eval(text.replace("+", " and ").replace(",", " or "))


def check_requirements(name, requirements, minor):
    for needed in requirements:
        listed = struct_members.get(needed["structure"])
        if listed and (len(listed), listed[needed["member"]]) != (needed["count"], needed["name"]):
            faults.append(f"{needed['name']} is not member {needed['member']} of its struct")
        extension = extensions.get(needed["extension"])
        if extension is None or not is_enabled(requirements, minor, needed["extension"]):
            continue
        if not has_dependencies(extension, requirements, minor):
            faults.append(f"{name}: {needed['extension']} lacks a dependency on Vulkan 1.{minor}")


def check_entry(entry, row):
    name = entry.get("name")
    if row is None:
        faults.append(f"{name} is neither mapped nor refused")
        return
    for requirements in row["choices"]:  # none if it is refused
        for minor in range(1, 5):
            check_requirements(name, requirements, minor)
            if not any(allows(enable, requirements, minor) for enable in enables_of(entry)):
                faults.append(f"{name} is not allowed by {requirements} on Vulkan 1.{minor}")


def number_of(entry):
    return capability_numbers.get(entry.get("name"), entry.get("name"))


def enables_of(entry):
    """A capability with two names is allowed in the ways of both."""
    aliases = [e for e in registry.find("spirvcapabilities") if number_of(e) == number_of(entry)]
    return [enable for alias in aliases or [entry] for enable in alias]


by_name = {row["name"]: row for row in ours["capabilities"] + ours["extensions"]}
by_number = {row["number"]: row for row in ours["capabilities"]}
for entry in [*registry.find("spirvcapabilities"), *registry.find("spirvextensions")]:
    check_entry(entry, by_number.get(number_of(entry)) or by_name.get(entry.get("name")))
for row in ours["capabilities"]:
    if row["choices"] and capability_numbers.get(row["name"], row["number"]) != row["number"]:
        faults.append(f"{row['name']} is not capability {row['number']}")
for row in ours["structs"]:
    names = row["members"].split()
    core = struct_members.get(47 + 2 * row["minor"]) if row["minor"] else None
    if struct_members.get(row["structure"], names) != names or len(names) != row["count"]:
        faults.append(f"struct {row['structure']} has other members")
    if core and core[row["first"]:][:len(names)] != names:
        faults.append(f"Vulkan 1.{row['minor']} has struct {row['structure']} elsewhere")
    if row["extension"] in extensions and row["structure"] not in struct_members:
        faults.append(f"{row['structure']} is no struct of features")

print("\n".join(sorted(set(faults))), file=sys.stderr)
sys.exit(bool(faults))
