// Which column or member gives what, and which flag settles a doubt.
#include <gmock/gmock.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "tests/inventory/content/read.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"
#include "tools/import/import_plan.h"

namespace lairkeep::inventory {
namespace {

using test::Must;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// "id/name/max_stack " for each item, or the error.
std::string Brief(const std::string& bytes, const ItemFileOptions& options = {}) {
  const absl::StatusOr<ItemFile> file = ReadItemFile(bytes, options);
  if (!file.ok()) return std::string(file.status().message());
  std::string items;
  for (const FileItem& row : file->items)
    absl::StrAppend(&items, row.item.item_id(), "/", row.item.name(), "/", row.item.max_stack(), " ");
  return items;
}

std::string PropertyX(const std::string& bytes) {
  return Must(ReadItemFile(bytes)).items[0].item.properties().at("X");
}

TEST(Columns, F_Items_AnIdIsNotDisplacedByAName) {
  EXPECT_EQ(Brief(R"([{"id": 7, "name": "Moth wing", "maxStack": 40}, {"name": "Tin helm", "id": 8}])"),
            "7/Moth wing/40 8/Tin helm/1 ");
  EXPECT_THAT(Brief(R"([{"name": "Moth wing", "id": 7}])"), HasSubstr("--id-column"));
  EXPECT_THAT(Brief("Name,Id\nMoth wing,7"), HasSubstr("--id-column"));
}

TEST(Columns, F_Items_IdsThatAreNotFirstNeedTheFlag) {
  const std::string last =
      "Description,DisplayName,MaxStack,Id\nDusty,Moth wing,40,moth_wing\nDented,Tin helm,1,tin_helm";
  EXPECT_THAT(Brief(last), HasSubstr(R"("Description", or under "Id"; name their column with --id-column)"));
  EXPECT_EQ(Brief(last, {.columns = {.id = "id"}}), "moth_wing/Moth wing/40 tin_helm/Tin helm/1 ");
  const std::string second = "group,name,cost\nscrap,moth_wing,3\nscrap,bent_pin,2";
  EXPECT_THAT(Brief(second), HasSubstr("--id-column"));
  EXPECT_EQ(Brief(second, {.columns = {.id = "name"}}), "moth_wing//1 bent_pin//1 ");
  EXPECT_THAT(Brief(second, {.columns = {.id = "key"}}), HasSubstr("there is no \"key\""));
}

TEST(Columns, F_Items_AnUnrealExportKeepsItsIds) {
  EXPECT_EQ(Brief("---,ID,Name\nore,7,Iron"), "ore/Iron/1 ");
  EXPECT_EQ(Brief("ID,Name,---\n7,Iron,ore"), "ore/Iron/1 ");
  EXPECT_EQ(Brief(R"([{"Name": "ore", "ID": 7}, {"ID": 8, "Name": "gem"}])"), "ore//1 gem//1 ");
  EXPECT_EQ(Brief(R"([{"DisplayName": "Iron", "Name": "ore"}])"), "ore/Iron/1 ");
  EXPECT_THAT(Brief(R"([{"MaxStack": 2, "Id": "ore", "Name": "Iron"}])"), HasSubstr("--id-column"));
  EXPECT_EQ(Brief(R"([{"Name": "ore", "Name": "Iron"}])"), "ore/Iron/1 ");
}

TEST(Columns, F_Items_AnImportKeyFieldIsTheIdOrNeedsTheFlag) {
  EXPECT_EQ(Brief(R"([{"ItemId": "ore", "Name": "Iron"}])"), "ore/Iron/1 ");
  const std::string table = R"([{"Code": "ore", "Name": "Iron"}])";
  EXPECT_THAT(Brief(table), HasSubstr("--id-column"));
  EXPECT_EQ(Brief(table, {.columns = {.id = "Code"}}), "ore/Iron/1 ");
}

TEST(Columns, F_Items_AJsonTableMayBeKeyedByIdOrWrapped) {
  const std::string keyed = R"({"moth_wing": {"StackSize": 40}, "tin_helm": {"StackSize": 1}})";
  const std::string both = "moth_wing//40 tin_helm//1 ";
  EXPECT_EQ(Brief(keyed), both);
  const std::string wrapped =
      R"({"RowStruct": "/Script/Example.GoodsRow", "Defaults": {"MaxStack": 1, "Rows": [1]},
      "Rows": [{"Name": "moth_wing", "MaxStack": 40}, {"Name": "tin_helm"}], "After": [{"Name": "no"}]})";
  EXPECT_THAT(Brief(wrapped), HasSubstr("--rows"));
  EXPECT_EQ(Brief(wrapped, {.rows = "Rows"}), both);
  EXPECT_THAT(Brief(wrapped, {.rows = "Items"}), HasSubstr("nothing is at \"Items\""));
  const std::string deep = R"({"data": {"version": 2, "items": )" + keyed + "}}";
  EXPECT_THAT(Brief(deep), AllOf(HasSubstr("\"data\" may not be an item"), HasSubstr("--rows")));
  EXPECT_EQ(Brief(deep, {.rows = "data.items"}), both);
  EXPECT_EQ(Brief(R"({"ore": {"Price": 2}})", {.rows = "."}), "ore//1 ");
}

TEST(Columns, F_Items_AStackableRowTakesTheDefaultStack) {
  for (
      const char* table :
      {"id,name,stackable\n7,Moth wing,TRUE\n8,Tin helm,FALSE",
       R"([{"id": 7, "title": "Moth wing", "stackable": true}, {"id": 8, "title": "Tin helm", "stackable": false}])"}) {
    EXPECT_THAT(Brief(table), HasSubstr("--default-stack"));
    EXPECT_EQ(Brief(table, {.default_stack = 40}), "7/Moth wing/40 8/Tin helm/1 ");
  }
  EXPECT_EQ(Brief("---,MaxStack\na,\nb,3", {.default_stack = 40}), "a//40 b//3 ");
}

TEST(Columns, F_Items_TheDefaultStackLeavesAnItemAloneIfNoColumnSpeaksOfStacks) {
  Catalog catalog;
  catalog.Put(test::Parse<v1::Item>("item_id: 'sword' max_stack: 1"));
  EXPECT_THAT(
      PlanImport(catalog, Must(ReadItemFile("---,Price\nsword,\nore,", {.default_stack = 40})).items).lines,
      ElementsAre("+ ore (max_stack 40)"));
}

TEST(Columns, F_Items_ADoubtAboutTheStackSaysHowToGoOn) {
  const std::string lookalike = "itemid, name, trade_stacks\n7, moth_wing,5\n";
  EXPECT_THAT(Brief(lookalike), HasSubstr("say so with --stack-column, or give --no-stack-column"));
  EXPECT_EQ(Brief(lookalike, {.columns = {.no_stack = true}}), "7/moth_wing/1 ");
  EXPECT_EQ(Brief(lookalike, {.columns = {.stack = "trade_stacks"}}), "7/moth_wing/5 ");
  EXPECT_THAT(Brief("Id,Name,Store\n1,Shell money,-1", {.columns = {.stack = "Store"}}),
              HasSubstr("is negative; for no limit, write 1000000000000000"));
}

TEST(Columns, F_Items_AMarkdownFenceIsNamed) {
  for (const char* file : {"```csv\n---,DisplayName,MaxStack\nmoth_wing,Moth wing,40\n```\n",
                           "```json\n[{\"Name\": \"a\"}]\n```\n"}) {
    EXPECT_THAT(Brief(file), HasSubstr("line 1: this is a Markdown fence"));
  }
}

TEST(Columns, F_Items_AStructGivesTheStackSizeAndTheName) {
  const std::string csv = R"x(---,TextData,NumericData
ore,"(Name=NSLOCTEXT(""a"", ""b"", ""Iron, (raw""),Note=""x"")","(Weight=0.500000,MaxStackSize=20,bIsStackable=True)"
axe,"(Name=""Axe"",Note=)","(Weight=2.000000,MaxStackSize=20,bIsStackable=False)")x";
  const std::string json = R"x([
    {"Name": "ore", "TextData": {"Name": "NSLOCTEXT(\"a\", \"b\", \"Iron, (raw\")"},
     "NumericData": {"Sizes": [1, 2], "MaxStackSize": 20, "bIsStackable": true}},
    {"Name": "axe", "TextData": {"Name": "Axe"}, "NumericData": {"MaxStackSize": 20, "bIsStackable": false}}])x";
  for (const std::string& table : {csv, json}) EXPECT_EQ(Brief(table), "ore/Iron, (raw/20 axe/Axe/1 ");
  EXPECT_THAT(Must(ReadItemFile(csv)).warnings,
              ElementsAre(HasSubstr("\"TextData.Name\" is taken for the name"),
                          HasSubstr("\"NumericData.MaxStackSize\" is taken for the stack size")));
}

TEST(Columns, F_Items_AColumnBeatsAStructAndTwoStructsNeedAFlag) {
  EXPECT_EQ(Brief("---,MaxStack,Buff\na,3,(MaxStacks=5)"), "a//3 ");
  const std::string table = "---,Buff,Data\na,\"(MaxStacks=5,Name=Hot)\",\"(MaxStack=20,Name=Ore)\"";
  EXPECT_THAT(Brief(table), HasSubstr(R"("Buff.MaxStacks" and "Data.MaxStack" seem to mean the same)"));
  EXPECT_THAT(Brief(table, {.columns = {.stack = "Data.MaxStack"}}), HasSubstr("--name-column"));
  EXPECT_EQ(Brief(table, {.columns = {.name = "Data.Name", .stack = "Data.MaxStack"}}), "a/Ore/20 ");
}

TEST(Cells, F_Items_APropertyHasOneSpellingWhoeverWroteIt) {
  EXPECT_EQ(PropertyX(R"x([{"Name": "a", "X": "LOCTABLE(\"/Game/T\",\"Key\")"}])x"), "Key");
  for (const char* tenth : {"0.10000000149", "0.10000000149011612", "1E-01"}) {
    EXPECT_EQ(PropertyX(absl::StrCat(R"([{"Name": "a", "X": )", tenth, "}]")), "0.1");
    EXPECT_EQ(PropertyX(absl::StrCat("---,X\na,", tenth)), "0.1");
  }
  EXPECT_EQ(PropertyX("---,X\na,5E-01"), "0.5");
  EXPECT_EQ(PropertyX("---;X\na;2,5E+03"), "2500");
  EXPECT_EQ(PropertyX("---,X\na,100.099998"), "100.1");
  for (const char* kept :
       {"1.10", "12E4", "007", "3.14159265358979", "1.00000000001", "122.419418", "1E+999"})
    EXPECT_EQ(PropertyX(absl::StrCat("---,X\na,", kept)), kept);
}

TEST(ImportPlan, F_Items_APropertyKeepsItsKeyWhateverTheHeadingsCase) {
  Catalog catalog;
  catalog.Put(test::Parse<v1::Item>("item_id: 'ore' max_stack: 1 properties { key: 'Weight' value: '1' }"));
  const ImportPlan plan = PlanImport(catalog, Must(ReadItemFile("---,WEIGHT\nore,2\ngem,3")).items);
  EXPECT_EQ(plan.items[0].ShortDebugString(),
            R"(item_id: "ore" max_stack: 1 properties { key: "Weight" value: "2" })");
  EXPECT_EQ(plan.items[1].ShortDebugString(),
            R"(item_id: "gem" max_stack: 1 properties { key: "Weight" value: "3" })");
  EXPECT_THAT(PlanImport(catalog, Must(ReadItemFile("---,weight\nore,")).items).lines,
              ElementsAre(R"(~ ore: Weight "1" -> "")"));
}

TEST(ImportPlan, ColumnsGiveAnItemItsRulesAndLeaveTheOthersAsTheyAre) {
  const std::string file =
      "Id,bUnique,Bind,Rules.LifetimeSeconds\nring,TRUE,EItemBind::OnEquip,\"3,600\"\nore,,None,\n";
  Catalog catalog;
  catalog.Put(test::Parse<v1::Item>("item_id: 'ring' max_stack: 5 rules { bind_to_account: true }"));
  const ImportPlan plan = PlanImport(catalog, test::Must(ReadItemFile(file)).items);
  EXPECT_EQ(
      plan.items[0].ShortDebugString(),
      R"(item_id: "ring" max_stack: 1 rules { unique: true bind: BIND_ON_EQUIP bind_to_account: true lifetime_seconds: 3600 })");
  EXPECT_EQ(plan.items[1].ShortDebugString(), R"(item_id: "ore" max_stack: 1)");
  EXPECT_THAT(ReadItemFile("Id,Bind\nring,Soul\n").status().ToString(),
              testing::HasSubstr("not one of: BIND_ON_PICK_UP"));
  const v1::Item as_before =
      test::Must(ReadItemFile(file, {.columns = {.is_property = [](absl::string_view) { return true; }}}))
          .items[0]
          .item;
  EXPECT_EQ(as_before.rules().ShortDebugString() + as_before.properties().at("bUnique"),
            "lifetime_seconds: 3600true");
}

}  // namespace
}  // namespace lairkeep::inventory
